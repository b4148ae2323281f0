package dev.slurmstack.rehearsal.cluster;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.read.OperatorModel;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Stands in for Slinky's operator: it makes what the policies predict from the custom resources in the cluster. */
final class OperatorStandIn {
    private final Api api;
    private final Map<String, KubeObject> made = new HashMap<>();

    OperatorStandIn(Api api) {
        this.api = api;
    }

    /** Whether it had anything to do. */
    boolean tend() {
        List<KubeObject> resources = Slinky.KINDS.stream()
                .flatMap(kind -> api.list(Slinky.API_VERSION, kind).stream())
                .toList();
        Map<String, KubeObject> wanted = resources.isEmpty() ? Map.of() : wanted(resources);
        if (wanted.equals(made)) {
            return false;
        }
        for (KubeObject old : List.copyOf(made.values())) {
            // A pod cannot be edited, so a changed one is made anew.
            if (!wanted.containsKey(old.id()) || old.kind().equals("Pod") && !old.equals(wanted.get(old.id()))) {
                api.delete(old);
                if (api.get(old).isEmpty()) {
                    made.remove(old.id());
                }
            }
        }
        wanted.forEach((id, object) -> {
            if (!made.containsKey(id) || !object.kind().equals("Pod") && !object.equals(made.get(id))) {
                api.apply(object);
                made.put(id, object);
            }
        });
        return true;
    }

    private Map<String, KubeObject> wanted(List<KubeObject> resources) {
        var operator = new OperatorModel(
                Stream.of(resources, api.list("v1", "ConfigMap"), api.list("keda.sh/v1alpha1", "ScaledObject"))
                        .flatMap(List::stream)
                        .toList());
        Map<String, KubeObject> wanted = new LinkedHashMap<>();
        resources.stream()
                .flatMap(resource -> operator.objectsOf(resource).stream())
                .flatMap(object ->
                        object.kind().equals("NodeSet") ? OperatorModel.workerPods(object).stream() : Stream.of(object))
                .forEach(object -> wanted.put(object.id(), object));
        return wanted;
    }
}
