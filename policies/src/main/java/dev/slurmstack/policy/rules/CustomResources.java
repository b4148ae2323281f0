package dev.slurmstack.policy.rules;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.admit.CustomKinds;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.NameForm;
import dev.slurmstack.policy.admit.ObjectFaults;
import dev.slurmstack.policy.admit.Pruning;
import dev.slurmstack.policy.admit.SchemaFaults;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.RenderedRelease;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The API server refuses a custom resource that breaks its schema, and drops a field that the schema lacks. */
final class CustomResources implements Rule {
    private static final int MOST_REPORTED = 10;

    @Override
    public About about() {
        return new About(
                "custom-resource",
                Level.MANDATORY,
                "Each custom resource whose CRD is in the input uses a version that the CRD serves, and only fields and values that its schema allows.",
                "Correct the field that the message names, or install the release of the CRD that has it.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        var kinds = new CustomKinds(model.lookup());
        var schemas = new SchemaFaults();
        for (Item item : model.items()) {
            if (!Doubts.isLive(item) && item.origin().source() != Origin.Source.DECLARED) {
                // The model holds a NodeSet as the operator completes it, and the API server gets it as it is written.
                Item sent = new Item(
                        item.madeFrom()
                                .filter(resource ->
                                        resource.id().equals(item.object().id()))
                                .orElse(item.object()),
                        item.origin());
                kinds.definitionOf(sent.object())
                        .ifPresent(definition -> check(sent, definition.object(), schemas, model.releases(), verdicts));
            }
        }
    }

    private static void check(
            Item item, KubeObject definition, SchemaFaults schemas, List<RenderedRelease> releases, Verdicts verdicts) {
        KubeObject object = item.object();
        JsonNode versions = definition.spec().path("versions");
        Map<String, JsonNode> served = new TreeMap<>();
        Json.items(versions).stream()
                .filter(version -> Json.isTrue(version.path("served")))
                .forEach(version ->
                        served.put(object.group() + "/" + version.path("name").asText(), version));
        JsonNode version = served.get(object.apiVersion());
        if (version == null) {
            if (versions.isArray() && !Unknown.in(versions)) {
                verdicts.fails(
                        item,
                        definition.ref() + " does not serve " + object.apiVersion() + ". "
                                + Suggest.sentence(object.apiVersion(), served.keySet()),
                        "Write the resource for a version that is served.");
            }
            return;
        }
        JsonNode schema = version.at("/schema/openAPIV3Schema");
        ObjectNode written = obj().setAll(object.json());
        if (version.at("/subresources/status").isObject()) {
            written.remove("status");
        }
        Pruning.Result pruned = Pruning.of(written, schema);
        // A chart's own unknown fields have been dropped all along. One from its values is meant to have an effect.
        pruned.dropped().stream()
                .filter(field -> item.origin().source() != Origin.Source.CHART
                        || !Json.unlessEmpty(field.value()).isMissingNode())
                .limit(MOST_REPORTED)
                .forEach(field -> verdicts.certainIf(item.origin().source() != Origin.Source.CHART
                                || releases.stream()
                                        .filter(release -> item.origin()
                                                .owner()
                                                .equalsIgnoreCase(release.ref().replace('/', ' ')))
                                        .anyMatch(release -> release.values().findValues(field.name()).stream()
                                                .anyMatch(given -> Json.contains(field.value(), given))))
                        .fails(
                                item,
                                "It sets " + field.path() + ", which " + definition.ref()
                                        + " does not have, so the API server drops it or refuses the object."
                                        + (field.known().isEmpty()
                                                ? ""
                                                : " " + Suggest.sentence(field.name(), field.known()))));
        Stream.of(
                        schemas.of(pruned.kept(), schema).stream()
                                .map(fault -> "By " + definition.ref() + ", " + fault + "."),
                        NameForm.SUBDOMAIN
                                .fault("Its name", Json.text(object.metadata().path("name")))
                                .stream(),
                        ObjectFaults.ofMetadata(object.metadata()).stream())
                .flatMap(Function.identity())
                .limit(MOST_REPORTED)
                .forEach(fault -> verdicts.fails(item, fault + " The API server refuses that."));
    }
}
