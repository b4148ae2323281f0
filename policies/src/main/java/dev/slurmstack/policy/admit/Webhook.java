package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Selector;
import java.util.List;

/** One webhook of a mutating or validating configuration. */
public record Webhook(Item item, JsonNode json, Selector namespaces, Selector objects) {
    public static final String MUTATING = "MutatingWebhookConfiguration";
    public static final String VALIDATING = "ValidatingWebhookConfiguration";

    public static List<Webhook> all(ObjectLookup lookup, String kind) {
        return lookup.ofKind(kind).stream()
                .flatMap(item -> Json.items(item.object().json().path("webhooks")).stream()
                        .map(json -> new Webhook(
                                item,
                                json,
                                Selector.read(json.path("namespaceSelector")),
                                Selector.read(json.path("objectSelector")))))
                .toList();
    }

    public String name() {
        return json.path("name").asText();
    }

    public boolean failsClosed() {
        return Json.text(json.path("failurePolicy"), "Fail").equals("Fail");
    }

    /** Whether expressions, which we do not evaluate, narrow what it sees. */
    public boolean isConditional() {
        return !json.path("matchConditions").isEmpty();
    }

    /** @param resource of a namespace, such as {@code pods} or {@code pods/binding} */
    public boolean seesCreationOf(String group, String resource) {
        int slash = resource.indexOf('/');
        List<String> spellings = slash < 0
                ? List.of(resource, resource + "/*", "*", "*/*")
                : List.of(resource, resource.substring(0, slash) + "/*", "*" + resource.substring(slash), "*/*");
        return Json.items(json.path("rules")).stream()
                .anyMatch(rule -> lists(rule.path("operations"), List.of("CREATE", "*"))
                        && lists(rule.path("apiGroups"), List.of(group, "*"))
                        && lists(rule.path("resources"), spellings)
                        && !rule.path("scope").asText().equals("Cluster"));
    }

    private static boolean lists(JsonNode given, List<String> any) {
        return Json.texts(given).stream().anyMatch(any::contains);
    }
}
