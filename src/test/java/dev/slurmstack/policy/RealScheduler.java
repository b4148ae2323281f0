package dev.slurmstack.policy;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gives nodes and pods to the real kube-scheduler. */
final class RealScheduler {
    /** Each pod's name, and whether it was bound; and how long the scheduler took to judge them all once. */
    record Result(Map<String, Boolean> bound, Duration time) {}

    private RealScheduler() {}

    static Result run(
            List<KubeObject> nodes,
            List<KubeObject> pods,
            Function<ControlPlane, ControlPlane> start,
            ControlPlane.Admission... admission) {
        try (var sandbox = new Sandbox()) {
            ControlPlane plane = RealParts.controlPlane(sandbox, admission);
            Api api = plane.api();
            Waits.retry(
                    Duration.ofSeconds(30),
                    () -> api.apply(KubeObject.of("v1", "ServiceAccount", "default", "default", obj())));
            Stream.concat(nodes.stream(), pods.stream()).toList().parallelStream()
                    .forEach(api::create);
            return judge(plane, pods.size(), start);
        }
    }

    /** Starts the scheduler, and waits for its word on as many pods as the API server holds. */
    static Result judge(ControlPlane plane, int pods, Function<ControlPlane, ControlPlane> start) {
        try (var informer = plane.api().client().pods().inAnyNamespace().inform()) {
            Supplier<Map<String, Boolean>> judged = () -> informer.getStore().list().stream()
                    .filter(pod -> pod.getSpec().getNodeName() != null
                            || !pod.getStatus().getConditions().isEmpty())
                    .collect(toMap(
                            pod -> pod.getMetadata().getName(),
                            pod -> pod.getSpec().getNodeName() != null));
            long began = System.nanoTime();
            start.apply(plane);
            assertThat(Waits.until(Duration.ofMinutes(15), () -> judged.get().size() == pods))
                    .isTrue();
            Duration time = Duration.ofNanos(System.nanoTime() - began);
            // A pod that waited for another is tried again within a second of that one's binding.
            Map<String, Boolean> before;
            do {
                before = judged.get();
                Waits.sleep(Duration.ofSeconds(4));
            } while (!before.equals(judged.get()));
            return new Result(before, time);
        }
    }
}
