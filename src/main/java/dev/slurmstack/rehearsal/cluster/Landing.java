package dev.slurmstack.rehearsal.cluster;

import dev.slurmstack.kube.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What the scheduler did with one pod.
 *
 * @param owner {@code Kind/name}, as findings name it
 * @param node empty while it is Pending
 * @param reason why the scheduler found no node; empty if it did, or has not tried
 */
public record Landing(String namespace, String pod, String owner, Optional<String> node, Optional<String> reason) {
    static Landing of(Pod pod) {
        Optional<String> node = Optional.ofNullable(pod.getSpec().getNodeName());
        Optional<String> reason = pod.getStatus().getConditions().stream()
                .filter(condition -> node.isEmpty()
                        && condition.getType().equals("PodScheduled")
                        && condition.getStatus().equals("False"))
                .map(PodCondition::getMessage)
                .map(message -> Objects.toString(message, "")
                        .replaceFirst("(?s)\\s*(no new claims to deallocate|preemption:).*", ""))
                .findFirst();
        return new Landing(pod.getMetadata().getNamespace(), pod.getMetadata().getName(), owner(pod), node, reason);
    }

    private static String owner(Pod pod) {
        Map<String, String> labels = pod.getMetadata().getLabels();
        if ("slurmd".equals(labels.get(Labels.APP))) {
            return "NodeSet/" + labels.get(Labels.INSTANCE);
        }
        return pod.getMetadata().getOwnerReferences().stream()
                .map(owner -> owner.getKind().equals("ReplicaSet")
                        ? "Deployment/" + owner.getName().replaceFirst("-[^-]+$", "")
                        : owner.getKind() + "/" + owner.getName())
                .findFirst()
                .orElse("Pod/" + pod.getMetadata().getName());
    }

    public boolean isWorker() {
        return owner.startsWith("NodeSet/");
    }
}
