package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.Placement;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where pods may run, in Kubernetes' own terms. */
public record PlacementSpec(
        @Key("The taints that the pods tolerate, in addition to those that slurmstack works out.")
        List<TolerationSpec> tolerations,

        @Key("The labels that a node must have to run the pods.")
        Map<String, String> nodeSelector,

        @Key("The pods' `affinity`, as in a Kubernetes pod spec.")
        Optional<ObjectNode> affinity) {
    public Placement toPlacement() {
        return new Placement(
                tolerations.stream().map(TolerationSpec::toToleration).toList(),
                nodeSelector,
                affinity.filter(given -> !given.isEmpty()));
    }
}
