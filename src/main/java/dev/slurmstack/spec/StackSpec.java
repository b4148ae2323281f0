package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A whole stack file. */
public record StackSpec(
        @Key(
                value = "The cluster's name. It is part of every resource's name, so a change replaces everything.",
                form = Form.NAME)
        String name,

        @Key(
                "Pulumi refuses to delete or replace the cluster, file systems, database, controller state and keys, and `diff` fails on a change that disrupts.")
        boolean protect,

        @Key("Build a new EKS cluster. Give this or `existing`.")
        Optional<EksSpec> eks,

        @Key("Use a cluster that exists. Give this or `eks`.")
        Optional<ExistingSpec> existing,

        @Key(
                value = "Node pools by name. Each worker pool becomes a NodeSet and a partition of that name.",
                form = Form.NAME)
        Map<String, PoolSpec> pools,

        @Key(
                value = "Where every service pod may run. With a system pool it is derived, and this refines it.",
                orElse = "{}")
        PlacementSpec placement,

        @Key(value = "Shared file systems by name, mounted on login and workers. EKS only.", form = Form.NAME)
        Map<String, StorageSpec> storage,

        @Key(value = "slurmctld.", orElse = "{}") ControllerSpec controller,

        @Key(value = "The pods that people log in to.", orElse = "{}")
        LoginSpec login,

        @Key(value = "slurmrestd, which the operator needs.", orElse = "{}")
        ServiceSpec restApi,

        @Key("Turns on slurmdbd: job history, accounts and limits.")
        Optional<AccountingSpec> accounting,

        @Key(value = "Slinky's operator.", orElse = "{}") RoleSpec operator,

        @Key(value = "The operator's webhook.", orElse = "{}")
        RoleSpec webhook,

        @Key(value = "Install cert-manager, or use the one that an existing cluster has.", orElse = "install")
        CertManager certManager,

        @Key(value = "Users by name.", form = Form.USER) Map<String, UserSpec> users,

        @Key(value = "Group ids by name, for `users`.", form = Form.USER, min = 1000)
        Map<String, Integer> groups,

        @Key("Users from a directory, on login.") Optional<SssdSpec> sssd,

        @Key(value = "Limits for a pool's own partition, and more partitions.", form = Form.NAME)
        Map<String, PartitionSpec> partitions,

        @Key("Runs as root on each node before a job. A failure drains the node.")
        Optional<String> prolog,

        @Key("Runs as root on each node after a job. A failure drains the node.")
        Optional<String> epilog,

        @Key("Before each job, check the node's NVIDIA GPUs, and drain the node if one is missing or faulty.")
        boolean gpuHealthCheck,

        @Key(value = "More slurm.conf settings. They take the place of ours.", form = Form.SETTING)
        Map<String, String> slurmConf,

        @Key("slurmctld serves OpenMetrics under /metrics.") boolean metrics,

        @Key("Jobs may run in containers, with `srun --container-image`. Login becomes privileged.")
        boolean pyxis,

        @Key(value = "Bare-metal workers by name. Each entry becomes a partition of that name.", form = Form.NAME)
        Map<String, ExternalNodesSpec> externalNodes,

        @Key("Tells Slurm how the workers are connected, so that it keeps a job's nodes near each other.")
        Optional<TopologySpec> topology,

        @Key(
                "While a Slurm node is drained, its Kubernetes Node has the annotation `slinky.slurm.net/node-cordon: \"true\"`.")
        boolean drainMirror,

        @Key("The wiring for TorchPass.") Optional<TorchPassSpec> torchpass,

        @Key(value = "A registry of your own for every image, and its credentials.", orElse = "{}")
        ImagesSpec images,

        @Key(value = "The jobs that `up` runs to prove the cluster.", orElse = "{}")
        GateSpec gate,

        @Key(value = "More charts by release name. They are installed once every pool exists.", form = Form.NAME)
        Map<String, ReleaseSpec> releases,

        @Key(
                value = "Raw values for our own releases by name, such as `slurm` or `cert-manager`, merged last.",
                form = Form.NAME)
        Map<String, ObjectNode> values) {
    /** The releases that a stack may have beside the user's. */
    public static final List<String> OWN_RELEASES = List.of(
            "slurm",
            "slurm-operator",
            "slurm-operator-crds",
            "cert-manager",
            "nvidia-device-plugin",
            "neuron-device-plugin",
            "aws-efa-k8s-device-plugin");

    public enum CertManager {
        INSTALL,
        EXISTING
    }

    /** Every partition: those of the worker pools and of the external nodes, and then the user's own. */
    public Set<String> partitionNames() {
        Set<String> names = new LinkedHashSet<>();
        pools.entrySet().stream().filter(pool -> pool.getValue().isWorker()).forEach(pool -> names.add(pool.getKey()));
        names.addAll(externalNodes.keySet());
        names.addAll(partitions.keySet());
        return names;
    }

    /** Where a user's home is: on a mount that login and every worker share, if there is one. */
    public Optional<String> homeOf(String user) {
        Set<String> shared = new LinkedHashSet<>();
        storage.values().forEach(fileSystem -> shared.add(fileSystem.mountPath()));
        login.data().existingDataClaims().stream()
                .filter(claim -> !claim.readOnly()
                        && pools.values().stream()
                                .filter(PoolSpec::isWorker)
                                .allMatch(
                                        pool -> pool.data().existingDataClaims().contains(claim)))
                .forEach(claim -> shared.add(claim.mountPath()));
        return users.get(user)
                .home()
                .or(() -> (shared.contains("/home")
                                ? Optional.of("")
                                : shared.stream().findFirst())
                        .map(mount -> mount + "/home/" + user));
    }
}
