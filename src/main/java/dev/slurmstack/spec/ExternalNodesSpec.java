package dev.slurmstack.spec;

import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.slurm.Hostlist;
import java.util.List;
import java.util.Optional;

/** Hosts that something else provisions, and on which slurmd runs outside Kubernetes. */
public record ExternalNodesSpec(
        @Key("Their host names, such as cn[001-016]. Hosts and pods need two-way routing, without NAT.")
        Hostlist names,

        @Key(value = "The CPUs of each, as `slurmd -C` counts them.", min = 1, max = 65000)
        int cpus,

        @Key("The memory of each: no more than `slurmd -C` finds, or Slurm drains the host.")
        Quantity memory,

        @Key("The accelerators of each.") Optional<Devices> accelerator,

        @Key(
                value = "Their addresses, in the order of `names`. Default: each name must resolve inside the pods.",
                form = Form.HOST)
        List<String> addresses,

        @Key(
                "Each host has the join bundle's /etc/slurmstack/cgroup-local.conf, and reads its cgroup plugin from there. Put the file on the hosts before you set this.")
        boolean ownCgroupConf) {
    /** Accelerators of one kind. */
    public record Devices(
            @Key("Who makes them.") Vendor vendor,

            @Key(value = "How many each host has.", min = 1, max = 1024)
            int count) {}
}
