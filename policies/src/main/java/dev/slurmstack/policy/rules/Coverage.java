package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Workload;
import java.util.List;

/** Words the finding for a DaemonSet that misses nodes which need it. */
final class Coverage {
    private Coverage() {}

    static void fail(Workload daemon, List<Node> missed, String consequence, Verdicts verdicts) {
        List<Taint> taints = missed.stream()
                .flatMap(node -> daemon.pod().untolerated(node).stream())
                .distinct()
                .toList();
        verdicts.fails(
                daemon.item(),
                "It does not run on " + Node.groups(missed)
                        + (taints.isEmpty()
                                ? ", which it does not select, "
                                : ", because of the taint " + Words.some(taints) + ", ")
                        + consequence + ".",
                taints.isEmpty()
                        ? "Widen "
                                + daemon.origin()
                                        .keyFor(daemon.pod().nodeAffinity().isPresent() ? "affinity" : "nodeSelector")
                                + ", or label those nodes."
                        : "Add "
                                + Words.some(
                                        taints.stream().map(Taint::toleration).toList()) + " to "
                                + daemon.origin().keyFor("tolerations") + ".");
    }
}
