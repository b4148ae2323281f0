package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.policy.schedule.Trouble;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rules that only put the scheduler's troubles into words. */
record TroubleRule(About about, List<Trouble.Kind> failing, Optional<Trouble.Kind> unseen) implements Rule {
    static final Rule RESOURCES = new TroubleRule(
            new About(
                    "pod-resources",
                    Level.MANDATORY,
                    "One pod of each workload fits on a node that it may use, beside that node's DaemonSets, and each DaemonSet's pod fits on all of its nodes.",
                    "Lower the pod's requests, or use larger nodes. Allocatable is less than capacity, and a limit stands in for a missing request."),
            List.of(Trouble.Kind.RESOURCES),
            Optional.empty());

    static final Rule AFFINITY = new TroubleRule(
            new About(
                    "pod-affinity",
                    Level.MANDATORY,
                    "Host ports, required pod affinity and anti-affinity, and spread constraints leave each pod a node.",
                    "Free the port, correct the selector or the topology key, or make the constraint a preference."),
            List.of(Trouble.Kind.TIES),
            Optional.of(Trouble.Kind.UNSEEN_TIES));

    static final Rule PACKING = new TroubleRule(
            new About(
                    "pod-packing",
                    Level.MANDATORY,
                    "The replicas of all long-running workloads fit on the nodes together, in at least one order of scheduling. The rule fails only when it can prove that they do not.",
                    "Add nodes, run fewer replicas, lower the requests, or loosen the constraint that the message names."),
            List.of(Trouble.Kind.PACKING),
            Optional.of(Trouble.Kind.UNDECIDED));

    static final Rule ORDER = new TroubleRule(
            new About(
                    "pod-order",
                    Level.ADVISORY,
                    "No pod gets a node only if it is scheduled before other pods, and no pod depends on a pool that has no nodes.",
                    "Keep the other pods off its nodes with a taint or a selector, leave room for them on every node, or add nodes."),
            List.of(Trouble.Kind.ORDER, Trouble.Kind.EMPTY_POOL),
            Optional.empty());

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        unseen.stream()
                .flatMap(kind -> schedule.troubles(kind).stream())
                .forEach(trouble -> verdicts.notChecked(trouble.workload().ref(), trouble.detail()));
        Set<String> offered = schedule.offered();
        failing.stream()
                .flatMap(kind -> schedule.troubles(kind).stream())
                // A resource that no node offers has a rule of its own.
                .filter(trouble ->
                        ResourceName.missing(trouble.workload(), offered).isEmpty())
                .forEach(trouble -> {
                    if (model.unseenNodes().isEmpty() || trouble.workload().isDaemon()) {
                        TrueCause cause = TrueCause.of(trouble, model, schedule, about.remedy());
                        verdicts.fails(trouble.workload().item(), cause.message(), cause.fix());
                    } else {
                        verdicts.notChecked(
                                trouble.workload().ref(), model.unseenNodes().get());
                    }
                });
    }
}
