package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.VolumeTie;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.policy.schedule.Shortage;
import dev.slurmstack.policy.schedule.Trouble;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The scheduler says why the nodes that a pod may use will not do. Often the cause is what keeps it off the others. */
record TrueCause(String message, String fix) {
    static final String MOVE_TO_VOLUME =
            "Move the pod to the zone or the node of its PersistentVolume, or correct the StorageClass's allowedTopologies.";
    private static final String ADD_POD_SLOTS =
            "Add nodes, run fewer pods, or raise the kubelet's maxPods. On EKS that takes a larger instance type or prefix delegation.";

    static TrueCause of(Trouble trouble, ClusterModel model, Schedule schedule, String remedy) {
        Workload workload = trouble.workload();
        Pod pod = workload.pod();
        boolean podLimit = trouble.detail().contains(Shortage.POD_LIMIT);
        var plain = new TrueCause(
                trouble.detail() + (podLimit ? "" : pod.defaultsGiven()), podLimit ? ADD_POD_SLOTS : remedy);
        if (workload.isDaemon() || trouble.kind() == Trouble.Kind.ORDER || trouble.kind() == Trouble.Kind.EMPTY_POOL) {
            return plain;
        }
        List<VolumeTie> ties = VolumeTie.of(workload, model.lookup());
        Resources requests = pod.requests();
        List<Node> roomy = (ties.isEmpty() ? schedule.examples(workload) : schedule.selected(workload))
                .stream().filter(node -> holds(node, requests)).toList();
        Optional<TrueCause> volume = ties.stream()
                .flatMap(tie -> roomy.stream()
                        .filter(node ->
                                !tie.allows(node) && pod.untolerated(node).isEmpty())
                        .limit(1)
                        .map(node -> plain.and(
                                "Other nodes of " + node.group() + " are large enough, but " + tie + ".",
                                MOVE_TO_VOLUME)))
                .findFirst();
        return volume.or(() -> roomy.stream()
                        .filter(node -> !pod.untolerated(node).isEmpty()
                                && ties.stream().allMatch(tie -> tie.allows(node)))
                        .min(Comparator.comparingInt(
                                node -> pod.untolerated(node).size()))
                        .map(node -> plain.and(
                                "It would fit on " + node.group() + ", but does not tolerate the taint "
                                        + Words.some(pod.untolerated(node)) + ".",
                                PodPlacement.toleration(workload, node))))
                .orElse(plain);
    }

    private static boolean holds(Node node, Resources requests) {
        return requests.amounts().entrySet().stream()
                .allMatch(request -> request.getKey().equals(Resources.PODS)
                        || request.getValue() <= node.allocatable().get(request.getKey()));
    }

    private TrueCause and(String cause, String otherFix) {
        return new TrueCause(message + " " + cause, otherFix + " Or else: " + fix);
    }
}
