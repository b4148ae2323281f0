package dev.slurmstack.spec;

import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.slurm.Hostlist;
import java.util.Optional;

/** Hosts that something else provisions, and on which slurmd runs outside Kubernetes. */
public record ExternalNodesSpec(
        @Key("Their host names, such as cn[001-016]. Hosts and pods need two-way routing, without NAT.")
        Hostlist names,

        @Key(value = "The CPUs of each, as `slurmd -C` counts them.", min = 1, max = 65000)
        int cpus,

        @Key("The memory of each: no more than `slurmd -C` finds, or Slurm drains the host.")
        Quantity memory,

        @Key("The accelerators of each.") Optional<Devices> accelerator) {
    /** Accelerators of one kind. */
    public record Devices(
            @Key("Who makes them.") Vendor vendor,

            @Key(value = "How many each host has.", min = 1, max = 1024)
            int count) {}
}
