package dev.slurmstack.rehearsal.cluster;

import dev.slurmstack.plan.Names;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for every node's kubelet: it runs nothing, but marks bound pods ready, ends Jobs and finishes deletions. */
public final class Kubelet {
    private final KubernetesClient client;
    private final AtomicInteger addresses = new AtomicInteger();
    private final Map<String, String> failingJobs = new ConcurrentHashMap<>();

    Kubelet(KubernetesClient client) {
        this.client = client;
    }

    /** From now on the pods of this Job fail, with the message as the end of their log. */
    public void failJob(String name, String message) {
        failingJobs.put(name, message);
    }

    public void mendJobs() {
        failingJobs.clear();
    }

    /** @param slurmIsUp whether the readiness Job would find Slurm and all its workers */
    void tend(Pod pod, boolean slurmIsUp) {
        if (pod.getSpec().getNodeName() == null) {
            return;
        }
        Optional<String> job = pod.getMetadata().getOwnerReferences().stream()
                .filter(owner -> owner.getKind().equals("Job"))
                .map(OwnerReference::getName)
                .findFirst();
        String phase = pod.getStatus().getPhase();
        try {
            if (pod.getMetadata().getDeletionTimestamp() != null) {
                client.resource(pod).withGracePeriod(0).delete();
            } else if (phase.equals("Pending")) {
                report(pod, "Running", "");
            } else if (phase.equals("Running")
                    && job.isPresent()
                    && (slurmIsUp || !job.get().equals(Names.READINESS_JOB))) {
                report(
                        pod,
                        failingJobs.containsKey(job.get()) ? "Failed" : "Succeeded",
                        failingJobs.getOrDefault(job.get(), ""));
            }
        } catch (KubernetesClientException ignored) {
            // The pod changed or went meanwhile; the next round sees what is left to do.
        }
    }

    private void report(Pod pod, String phase, String message) {
        boolean running = phase.equals("Running");
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        var status = new PodStatusBuilder(pod.getStatus())
                .withPhase(phase)
                .withConditions()
                .withContainerStatuses();
        if (running) {
            // Endpoints refuse loopback addresses. This range is reserved for tests, and nothing dials it.
            int address = addresses.incrementAndGet();
            status.withStartTime(now).withPodIP("198.18." + address / 250 % 250 + "." + (1 + address % 250));
        }
        for (String type : List.of("PodScheduled", "Initialized", "ContainersReady", "Ready")) {
            status.addToConditions(new PodConditionBuilder()
                    .withType(type)
                    .withStatus(running || !type.endsWith("Ready") ? "True" : "False")
                    .withLastTransitionTime(now)
                    .build());
        }
        pod.getSpec().getContainers().forEach(container -> {
            var state = new ContainerStatusBuilder()
                    .withName(container.getName())
                    .withImage(container.getImage())
                    .withReady(running)
                    .withRestartCount(0)
                    .withNewState();
            status.addToContainerStatuses((running
                            ? state.withNewRunning(now)
                            : state.withNewTerminated()
                                    .withExitCode(phase.equals("Failed") ? 1 : 0)
                                    .withReason(phase.equals("Failed") ? "Error" : "Completed")
                                    .withMessage(message)
                                    .withFinishedAt(now)
                                    .endTerminated())
                    .endState()
                    .build());
        });
        client.resource(new PodBuilder(pod).withStatus(status.build()).build()).updateStatus();
    }
}
