package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Controllers;
import dev.slurmstack.policy.model.Workload;
import java.util.Optional;
import java.util.stream.Stream;

/** A chart's pod may select a label that no node has yet, because a controller adds it. */
record LateLabels(ClusterModel model, Controllers controllers) {
    LateLabels(ClusterModel model) {
        this(model, new Controllers(model.lookup()));
    }

    /** Why the workload's nodes cannot be known, if it waits for such a label. */
    Optional<String> awaitedBy(Workload workload) {
        if (!controllers.mayLabelNodes()
                || !workload.origin().isUsersChart()
                || workload.item().madeFrom().isPresent()) {
            return Optional.empty();
        }
        Stream<String> ofAffinity = workload.pod().nodeAffinity().stream()
                .flatMap(affinity -> affinity.terms().stream())
                .flatMap(term -> term.labels().stream())
                .map(requirement -> requirement.key());
        return Stream.concat(workload.pod().nodeSelector().keySet().stream(), ofAffinity)
                .filter(key ->
                        model.nodes().stream().noneMatch(node -> node.labels().containsKey(key)))
                .findFirst()
                .map(key -> "it selects the label " + key + ", which no node has yet and a chart's controller may add");
    }
}
