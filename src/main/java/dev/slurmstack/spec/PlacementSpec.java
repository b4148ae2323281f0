package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.Placement;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where pods may run, in Kubernetes' own terms. */
public record PlacementSpec(
        @Key("Taints to tolerate, beside those that are derived.")
        List<TolerationSpec> tolerations,

        @Key("Labels that a node must have.") Map<String, String> nodeSelector,
        @Key("A pod's `affinity`, as Kubernetes takes it.") Optional<ObjectNode> affinity) {
    public Placement toPlacement() {
        return new Placement(
                tolerations.stream().map(TolerationSpec::toToleration).toList(),
                nodeSelector,
                affinity.filter(given -> !given.isEmpty()));
    }
}
