package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The CustomResourceDefinitions of a cluster, by what they define. */
public final class CustomKinds {
    private final Map<String, Map<String, Item>> byGroupAndKind = new HashMap<>();

    public CustomKinds(ObjectLookup lookup) {
        for (Item item : lookup.ofKind("CustomResourceDefinition")) {
            JsonNode spec = item.object().spec();
            byGroupAndKind
                    .computeIfAbsent(spec.path("group").asText(), group -> new HashMap<>())
                    .put(spec.at("/names/kind").asText(), item);
        }
    }

    public Set<String> groups() {
        return byGroupAndKind.keySet();
    }

    /** By kind. */
    public Map<String, Item> inGroup(String group) {
        return byGroupAndKind.getOrDefault(group, Map.of());
    }

    public Optional<Item> definitionOf(KubeObject object) {
        return Optional.ofNullable(inGroup(object.group()).get(object.kind()));
    }

    public String pluralOf(KubeObject object) {
        return definitionOf(object)
                .map(found -> found.object().spec().at("/names/plural").asText())
                .orElseGet(() -> BuiltInKinds.plural(object.kind()));
    }
}
