package dev.slurmstack.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Gives pods to the real API server's admission plugins, and those that get in to the real scheduler. */
record RealAdmission(ControlPlane plane) {
    /** Ours, one for each step at which the API server refuses a pod. */
    static final Set<String> RULES = Set.of("input-valid", "pod-security", "limit-range", "resource-quota");

    /** @param kind {@code bound}, {@code pending}, or the rule that stands for the step that refused it */
    record Fate(String kind, String message) {
        boolean isAdmitted() {
            return !RULES.contains(kind);
        }
    }

    String version() {
        return plane.api().client().getKubernetesVersion().getGitVersion();
    }

    /** By the pod's name. The pods of one namespace are sent in their order. */
    Map<String, Fate> fatesOf(List<RandomNamespace> namespaces) {
        namespaces.parallelStream().forEach(namespace -> {
            namespace.policies.forEach(plane.api()::create);
            namespace.nodes.forEach(plane.api()::create);
        });
        // A quota binds once its controller has counted, and a pod needs its namespace's account.
        assertThat(Waits.until(Duration.ofMinutes(3), () -> isSettled(namespaces)))
                .isTrue();
        Map<String, Fate> fates = new ConcurrentHashMap<>();
        namespaces.parallelStream()
                .forEach(namespace -> namespace.pods.forEach(pod -> {
                    try {
                        plane.api().create(pod);
                    } catch (ToolFailure refused) {
                        fates.put(pod.name(), new Fate(stepOf(refused.getMessage()), refused.getMessage()));
                    }
                }));
        RealScheduler.judge(plane, namespaces.size() * RandomNamespace.PODS - fates.size(), ControlPlane::withScheduler)
                .bound()
                .forEach((name, bound) -> fates.put(name, new Fate(bound ? "bound" : "pending", "")));
        return fates;
    }

    private boolean isSettled(List<RandomNamespace> namespaces) {
        Waits.sleep(Duration.ofMillis(500));
        return plane.api().list("v1", "ResourceQuota").stream()
                        .allMatch(quota -> quota.json().at("/status/used").size()
                                == quota.spec().path("hard").size())
                && plane.api().list("v1", "ServiceAccount").stream()
                        .map(KubeObject::namespace)
                        .toList()
                        .containsAll(namespaces.stream()
                                .map(namespace -> namespace.name)
                                .toList());
    }

    private static String stepOf(String message) {
        if (message.contains("violates PodSecurity")) {
            return "pod-security";
        } else if (message.contains(" quota: ")) {
            return "resource-quota";
        }
        return message.contains(" per Container ") || message.contains(" per Pod ") ? "limit-range" : "input-valid";
    }
}
