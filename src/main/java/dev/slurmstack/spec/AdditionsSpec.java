package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** What a Slurm pod may have beside its daemon, in Kubernetes' own terms. */
public record AdditionsSpec(
        @Key("Kubernetes containers that run to completion before the daemon starts.")
        List<ObjectNode> initContainers,

        @Key("Kubernetes containers that run beside the daemon.")
        List<ObjectNode> sidecars,

        @Key("More Kubernetes volumes for the pod.") List<ObjectNode> volumes,

        @Key("More volume mounts for the daemon's container.")
        List<ObjectNode> volumeMounts) {}
