package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.RenderedRelease;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;

/** Few charts have a schema, so a value in the wrong place changes nothing and raises no error. */
final class IgnoredValues implements Rule {
    /** Placement that a release's values set. */
    private record Given(String path, String field, JsonNode value) {
        String key() {
            return path.isEmpty() ? field : path + "." + field;
        }

        /** Charts add tolerations and selectors of their own. */
        boolean showsIn(JsonNode rendered) {
            return rendered.findValues(field).stream().anyMatch(found -> contains(found, value));
        }
    }

    @Override
    public About about() {
        return new About(
                "ignored-values",
                Level.MANDATORY,
                "The tolerations, nodeSelector and affinity in a release's values reach the pods that its chart renders. No field of a pod is misspelt or at the wrong level.",
                "Move the value to where the chart reads it. For a stack's `releases`, remove `placementPaths` to have those places found for you.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.workloads()
                .forEach(workload -> StrayFields.in(workload.pod())
                        .forEach(
                                message -> verdicts.certainIf(!workload.origin().isForeignChart()
                                                || workload.item().madeFrom().isPresent())
                                        .fails(workload.item(), message, "Move the field, or correct its name.")));
        for (RenderedRelease release : model.releases()) {
            List<Given> all = new ArrayList<>();
            collect("", release.values(), all);
            List<KubeObject> withPods = release.objects().stream()
                    .filter(object -> object.spec().has("template")
                            || object.spec().has("jobTemplate")
                            || object.kind().equals("Pod"))
                    .toList();
            for (Given given : withPods.isEmpty() ? List.<Given>of() : all) {
                List<String> deeper = release.knownPaths().stream()
                        .filter(path -> given.path().isEmpty() || path.startsWith(given.path() + "."))
                        .sorted()
                        .toList();
                if (release.knownPaths().contains(given.path()) || given.path().endsWith("Defaults.podSpec")) {
                    continue;
                }
                if (!deeper.isEmpty() || release.objects().stream().noneMatch(object -> given.showsIn(object.json()))) {
                    verdicts.fails(
                            release.ref(),
                            release.origin(),
                            "Its chart ignores the value " + given.key() + ": it reaches none of "
                                    + Words.some(withPods.stream()
                                            .map(KubeObject::ref)
                                            .toList()) + ".",
                            deeper.isEmpty()
                                    ? about().remedy()
                                    : "Set it at "
                                            + Words.some(deeper.stream()
                                                    .map(path -> path + "." + given.field())
                                                    .toList())
                                            + ".");
                } else if (given.path().isEmpty()) {
                    withPods.stream()
                            .filter(object -> !object.kind().equals("DaemonSet")
                                    && all.stream()
                                            .noneMatch(other -> other.field().equals(given.field())
                                                    && other.showsIn(object.json())))
                            // Other rules say whether the pod has a node all the same.
                            .forEach(object -> verdicts.inDoubt()
                                    .fails(
                                            object.ref(),
                                            release.origin(),
                                            "The values of " + release.ref() + " set " + given.key()
                                                    + ", and this pod lacks it.",
                                            about().remedy()));
                }
            }
        }
    }

    private static void collect(String path, JsonNode values, List<Given> into) {
        if (!values.path("enabled").asBoolean(true)) {
            return;
        }
        values.properties().forEach(entry -> {
            if (!Placement.FIELDS.contains(entry.getKey())) {
                collect(path.isEmpty() ? entry.getKey() : path + "." + entry.getKey(), entry.getValue(), into);
            } else if (!entry.getValue().isEmpty() && !Unknown.in(entry.getValue())) {
                into.add(new Given(path, entry.getKey(), entry.getValue()));
            }
        });
    }

    private static boolean contains(JsonNode whole, JsonNode part) {
        if (part.isObject()) {
            return part.propertyStream().allMatch(field -> contains(whole.path(field.getKey()), field.getValue()));
        }
        return part.isArray()
                ? part.valueStream().allMatch(item -> whole.valueStream().anyMatch(found -> contains(found, item)))
                : Json.text(part).equals(Json.text(whole)) || part.asText().contains("{{");
    }
}
