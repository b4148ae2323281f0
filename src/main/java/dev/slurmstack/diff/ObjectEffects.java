package dev.slurmstack.diff;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.plan.Names;
import dev.slurmstack.policy.read.OperatorModel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** What Kubernetes and Slinky's operator do when one object changes or goes. */
final class ObjectEffects {
    private static final String CLAIM = "PersistentVolumeClaim";
    private static final String SIZE = "spec.resources.requests.storage";
    private static final Set<String> WITH_TEMPLATE = Set.of("Deployment", "StatefulSet", "DaemonSet");

    /** The kinds whose other fields change in place, and restart nothing. */
    private static final Pattern IN_PLACE = Pattern.compile(
            "ConfigMap|Secret|Service|(Cluster)?Role(Binding)?|Deployment|StatefulSet|DaemonSet|PodMonitor|PrometheusRule");

    /** What Slinky's webhook refuses to update. */
    private static final Map<String, List<String>> FIXED_BY_SLINKY = Map.of(
            "Controller", List.of("spec.clusterName", "spec.slurmKeyRef", "spec.jwtKeyRef", "spec.persistence.enabled"),
            "NodeSet", List.of("spec.controllerRef", "spec.volumeClaimTemplates"),
            "LoginSet", List.of("spec.controllerRef"),
            "Accounting", List.of("spec.jwtKeyRef"));

    private static final Map<String, List<String>> FIXED_BY_KUBERNETES = Map.of(
            "Deployment",
            List.of("spec.selector"),
            "DaemonSet",
            List.of("spec.selector"),
            "StatefulSet",
            List.of("spec.selector", "spec.serviceName", "spec.volumeClaimTemplates", "spec.podManagementPolicy"),
            CLAIM,
            List.of(
                    "spec.storageClassName",
                    "spec.accessModes",
                    "spec.volumeName",
                    "spec.volumeMode",
                    "spec.selector"));

    /** The fields of a custom resource that reach no pod. */
    private static final List<String> BESIDE_THE_POD = List.of(
            "spec.service",
            "spec.updateStrategy",
            "spec.strategy",
            "spec.workloadDisruptionProtection",
            "spec.metrics");

    private static final Map<String, String> RESTARTS = Map.of(
            "NodeSet", "The operator drains each worker, waits for its jobs to end, and then restarts it.",
            "Controller", "slurmctld restarts from its saved state. Running jobs go on, and submissions wait.",
            "LoginSet",
                    "The login pods restart, which ends their SSH sessions and any interactive job started from one.");

    private ObjectEffects() {}

    static int replicas(KubeObject object) {
        return object.spec().path("replicas").asInt(1);
    }

    static Change ofRemoving(KubeObject object) {
        BiFunction<Effect, String, Change> change =
                (effect, reason) -> new Change(effect, object.ref(), "is removed", reason);
        if (object.annotation("helm.sh/resource-policy").equals("keep")) {
            return change.apply(Effect.HARMLESS, "Helm is told to keep it.");
        }
        return switch (object.kind()) {
            case CLAIM ->
                object.spec().path("storageClassName").asText().equals(Names.RETAINING_CLASS)
                        ? change.apply(Effect.HARMLESS, "Its volume stays.")
                        : change.apply(
                                Effect.LOSES_DATA, "Its volume is deleted with it, unless its class retains volumes.");
            case "Namespace" -> change.apply(Effect.LOSES_DATA, "All that it holds is deleted with it.");
            case "CustomResourceDefinition" ->
                change.apply(Effect.LOSES_DATA, "Every object of its kind is deleted with it, whoever made it.");
            case "Controller" -> change.apply(Effect.ENDS_JOBS, "slurmctld is stopped.");
            case "NodeSet" ->
                replicas(object) == 0
                        ? change.apply(Effect.HARMLESS, "It has no worker.")
                        : change.apply(Effect.ENDS_JOBS, "Its workers are deleted, and nothing waits for their jobs.");
            default ->
                hasPods(object)
                        ? change.apply(Effect.RESTARTS_DAEMONS, "Its pods are stopped.")
                        : change.apply(Effect.HARMLESS, "It holds no pod and no data.");
        };
    }

    private static boolean hasPods(KubeObject object) {
        return (OperatorModel.manages(object) || WITH_TEMPLATE.contains(object.kind())) && replicas(object) > 0;
    }

    /**
     * @param byHelm Helm fails on a field that cannot change, where Pulumi replaces the object
     * @param sizeIsTold whether its pool's line has the change in replicas
     */
    static void ofChanging(KubeObject old, KubeObject next, boolean byHelm, boolean sizeIsTold, Changes changes) {
        var edit = new Edit(old.ref(), old.json(), next.json(), changes);
        boolean slinky = OperatorModel.manages(old);
        List<String> fixed = (slinky ? FIXED_BY_SLINKY : FIXED_BY_KUBERNETES).getOrDefault(old.kind(), List.of());
        if (slinky || byHelm) {
            edit.take(
                    fixed,
                    Effect.REFUSED,
                    (slinky ? "Slinky's webhook" : "The API server")
                            + " holds this immutable, so the release's update fails.");
        } else {
            edit.take(
                    fixed,
                    old.kind().equals(CLAIM) ? Effect.LOSES_DATA : Effect.RESTARTS_DAEMONS,
                    "This cannot change, so Pulumi deletes the object and makes a new, empty one.");
        }
        if (old.kind().equals(CLAIM)) {
            boolean shrinks = size(next) < size(old);
            edit.take(
                    List.of(SIZE),
                    shrinks ? Effect.REFUSED : Effect.HARMLESS,
                    shrinks ? "A claim cannot shrink." : "It grows in place, if its class allows that.");
        }
        edit.skip(List.of("spec.replicas"));
        if (!sizeIsTold && replicas(old) != replicas(next)) {
            boolean grows = replicas(next) > replicas(old);
            changes.add(new Change(
                    grows ? Effect.HARMLESS : Effect.RESTARTS_DAEMONS,
                    old.ref(),
                    "replicas " + Change.fromTo(replicas(old), replicas(next)),
                    grows
                            ? "Pods are added."
                            : old.kind().equals("NodeSet")
                                    ? "The operator stops each worker that goes when its jobs have ended."
                                    : "The pods that go are stopped."));
        }
        if (slinky) {
            // These become lines of slurm.conf, which has a change of its own.
            edit.skip(List.of(old.kind().equals("Controller") ? "spec.extraConf" : "spec.partition"));
            edit.take(
                    List.of("spec.persistence.existingClaim"),
                    Effect.LOSES_DATA,
                    "slurmctld starts from another volume, without its queue unless you have copied that.");
            edit.take(BESIDE_THE_POD, Effect.HARMLESS, "No pod restarts.");
        }
        if (hasPods(old)) {
            edit.take(
                    slinky ? List.of("spec", "metadata") : List.of("spec.template"),
                    Effect.RESTARTS_DAEMONS,
                    RESTARTS.getOrDefault(old.kind(), "Its pods are replaced."));
        }
        if (old.kind().equals("Secret") && !byHelm) {
            edit.take(List.of("data"), Effect.RESTARTS_DAEMONS, "The operator restarts the pods that read it.");
        }
        edit.take(
                slinky || IN_PLACE.matcher(old.kind()).matches()
                        ? List.of("metadata", "spec", "data", "stringData", "rules", "subjects")
                        : List.of("metadata"),
                Effect.HARMLESS,
                Edit.IN_PLACE);
        edit.finish();
    }

    private static long size(KubeObject claim) {
        try {
            return Quantity.parse(Json.at(claim.json(), SIZE).asText()).units();
        } catch (BadInput forTheApiServerToRefuse) {
            return 0;
        }
    }
}
