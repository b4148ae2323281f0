package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;

/** EKS is stricter than Kubernetes, and says so only once the cluster has been built. */
final class AwsLabelsTaints implements Rule {
    private static final int MOST_TAINTS = 50;

    @Override
    public About about() {
        return new About(
                "aws-labels-taints",
                Level.MANDATORY,
                "EKS accepts every label and taint of each node group.",
                "Change the label or the taint that the finding names.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (NodeGroup group : model.aws().groups()) {
            List<String> faults = new ArrayList<>();
            Json.textMap(group.inputs().path("labels"))
                    .forEach((key, value) -> ManagedNodes.labelFault(key, value).ifPresent(faults::add));
            List<Taint> taints = Json.items(group.inputs().path("taints")).stream()
                    .filter(taint -> !Unknown.in(taint))
                    .map(Taint::read)
                    .toList();
            for (Taint taint : taints) {
                ManagedNodes.taintFault(taint).ifPresent(faults::add);
                if (!ManagedNodes.EFFECTS.containsValue(taint.effect())) {
                    faults.add("the taint " + taint.key() + " has the effect " + taint.effect() + ". "
                            + Suggest.sentence(
                                    ManagedNodes.EFFECTS.getOrDefault(taint.effect(), taint.effect()),
                                    ManagedNodes.EFFECTS.values()));
                }
            }
            if (taints.size() > MOST_TAINTS) {
                faults.add("it has " + taints.size() + " taints, and the most is " + MOST_TAINTS + ".");
            }
            faults.forEach(fault -> verdicts.fails(group, "It would be refused: " + fault, about().remedy()));
        }
    }
}
