package dev.slurmstack.policy.admit;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.KubeObject;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The API groups that Kubernetes itself serves, and the versions that it has given up. */
public final class BuiltInKinds {
    private static final Set<String> GROUPS = Set.of(
            "",
            "apps",
            "batch",
            "autoscaling",
            "policy",
            "extensions",
            "admissionregistration.k8s.io",
            "apiextensions.k8s.io",
            "apiregistration.k8s.io",
            "authentication.k8s.io",
            "authorization.k8s.io",
            "certificates.k8s.io",
            "coordination.k8s.io",
            "discovery.k8s.io",
            "events.k8s.io",
            "flowcontrol.apiserver.k8s.io",
            "internal.apiserver.k8s.io",
            "networking.k8s.io",
            "node.k8s.io",
            "rbac.authorization.k8s.io",
            "resource.k8s.io",
            "scheduling.k8s.io",
            "storage.k8s.io",
            "storagemigration.k8s.io");

    /** For each kind, the one version that every release since 1.26 serves. Its betas are gone. */
    private static final Map<String, String> CURRENT = Map.ofEntries(
            Map.entry("Deployment", "apps/v1"),
            Map.entry("DaemonSet", "apps/v1"),
            Map.entry("StatefulSet", "apps/v1"),
            Map.entry("ReplicaSet", "apps/v1"),
            Map.entry("Job", "batch/v1"),
            Map.entry("CronJob", "batch/v1"),
            Map.entry("PodDisruptionBudget", "policy/v1"),
            Map.entry("Ingress", "networking.k8s.io/v1"),
            Map.entry("IngressClass", "networking.k8s.io/v1"),
            Map.entry("NetworkPolicy", "networking.k8s.io/v1"),
            Map.entry("Role", "rbac.authorization.k8s.io/v1"),
            Map.entry("RoleBinding", "rbac.authorization.k8s.io/v1"),
            Map.entry("ClusterRole", "rbac.authorization.k8s.io/v1"),
            Map.entry("ClusterRoleBinding", "rbac.authorization.k8s.io/v1"),
            Map.entry("CustomResourceDefinition", "apiextensions.k8s.io/v1"),
            Map.entry("MutatingWebhookConfiguration", "admissionregistration.k8s.io/v1"),
            Map.entry("ValidatingWebhookConfiguration", "admissionregistration.k8s.io/v1"),
            Map.entry("APIService", "apiregistration.k8s.io/v1"),
            Map.entry("PriorityClass", "scheduling.k8s.io/v1"),
            Map.entry("RuntimeClass", "node.k8s.io/v1"),
            Map.entry("StorageClass", "storage.k8s.io/v1"),
            Map.entry("CSIDriver", "storage.k8s.io/v1"));

    private static final List<String> CORE = List.of(
            "ConfigMap",
            "Secret",
            "Service",
            "ServiceAccount",
            "Pod",
            "Namespace",
            "PersistentVolume",
            "PersistentVolumeClaim",
            "ResourceQuota",
            "LimitRange");

    private BuiltInKinds() {}

    /** For a kind that is misspelt, or a core kind in a version that never was. */
    static Optional<String> slip(KubeObject object) {
        String kind = object.kind();
        String version = object.apiVersion();
        if (CORE.contains(kind)) {
            return Optional.of("Its apiVersion is " + version + ", and must be v1.")
                    .filter(fault -> !version.isEmpty() && !version.equals("v1"));
        } else if (CURRENT.containsKey(kind)) {
            return Optional.empty();
        }
        return Stream.concat(CORE.stream(), CURRENT.keySet().stream())
                .filter(known -> CURRENT.getOrDefault(known, "v1").equals(version))
                .filter(known -> known.equalsIgnoreCase(kind)
                        || kind.length() > 4 && Suggest.isSlip(kind, known)
                        || Arrays.equals(
                                kind.chars().sorted().toArray(),
                                known.chars().sorted().toArray()))
                .findFirst()
                .map(known -> version + " has no kind " + kind + ". Did you mean " + known + "?");
    }

    public static boolean hasGroup(String group) {
        return GROUPS.contains(group);
    }

    /** What to write instead, for an object of a built-in group that is no longer served. */
    public static Optional<String> replacement(KubeObject object) {
        String version = object.apiVersion();
        if (object.kind().equals("PodSecurityPolicy")) {
            return Optional.of("the Pod Security labels of a namespace");
        } else if (object.kind().equals("HorizontalPodAutoscaler")) {
            return Optional.of("autoscaling/v2").filter(current -> version.contains("beta"));
        }
        return Optional.ofNullable(CURRENT.get(object.kind()))
                .filter(current -> !version.isEmpty() && !current.equals(version));
    }

    /** The name of a built-in kind in paths, quotas and rules. */
    public static String plural(String kind) {
        String name = kind.toLowerCase(Locale.ROOT);
        if (name.equals("endpoints")) {
            return name;
        }
        return name.endsWith("s")
                ? name + "es"
                : name.endsWith("y") && !name.endsWith("ay")
                        ? name.substring(0, name.length() - 1) + "ies"
                        : name + "s";
    }
}
