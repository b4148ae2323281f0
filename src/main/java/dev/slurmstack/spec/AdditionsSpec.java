package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** What a Slurm pod may have beside its daemon, in Kubernetes' own terms. */
public record AdditionsSpec(
        @Key("Containers that run to their end before the daemon starts.")
        List<ObjectNode> initContainers,

        @Key("Containers that run beside the daemon.") List<ObjectNode> sidecars,
        @Key("More volumes for the pod.") List<ObjectNode> volumes,
        @Key("More mounts for the daemon's container.") List<ObjectNode> volumeMounts) {}
