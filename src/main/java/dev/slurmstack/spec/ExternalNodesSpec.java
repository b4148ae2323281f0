package dev.slurmstack.spec;

import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.slurm.Hostlist;
import java.util.List;
import java.util.Optional;

/** Hosts that something else provisions, and on which slurmd runs outside Kubernetes. */
public record ExternalNodesSpec(
        @Key("The names of the hosts, such as cn[001-016].") Hostlist names,

        @Key(value = "The number of CPUs in each host, as `slurmd -C` counts them.", min = 1, max = 65000)
        int cpus,

        @Key("The memory of each host. If it is more than `slurmd -C` finds, Slurm drains the host.")
        Quantity memory,

        @Key("The accelerators in each host.") Optional<Devices> accelerator,

        @Key(
                value =
                        "The addresses of the hosts, in the order of `names`. Without them, each name must resolve inside the pods.",
                form = Form.HOST)
        List<String> addresses,

        @Key(
                "Makes the hosts read their cgroup settings from /etc/slurmstack/cgroup-local.conf, and not use those of the pods. That file is in the stack's output `joinBundle`. Put it on every host before you set this.")
        boolean ownCgroupConf) {
    /** Accelerators of one kind. */
    public record Devices(
            @Key("The maker of the accelerators.") Vendor vendor,

            @Key(value = "How many accelerators each host has.", min = 1, max = 1024)
            int count) {}
}
