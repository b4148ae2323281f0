// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import dev.slurmstack.components.inputs.AccountArgs;
import dev.slurmstack.components.inputs.AccountingArgs;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.components.inputs.ChangesArgs;
import dev.slurmstack.components.inputs.ControllerArgs;
import dev.slurmstack.components.inputs.ExternalNodesArgs;
import dev.slurmstack.components.inputs.GateArgs;
import dev.slurmstack.components.inputs.HealthArgs;
import dev.slurmstack.components.inputs.ImagesArgs;
import dev.slurmstack.components.inputs.Keda;
import dev.slurmstack.components.inputs.LoginArgs;
import dev.slurmstack.components.inputs.Monitoring;
import dev.slurmstack.components.inputs.PartitionArgs;
import dev.slurmstack.components.inputs.PlacementArgs;
import dev.slurmstack.components.inputs.QosArgs;
import dev.slurmstack.components.inputs.ServiceArgs;
import dev.slurmstack.components.inputs.SssdArgs;
import dev.slurmstack.components.inputs.TopologyArgs;
import dev.slurmstack.components.inputs.TorchPassWiringArgs;
import dev.slurmstack.components.inputs.UserArgs;
import java.util.List;
import java.util.Map;

/** The arguments of {@link SlurmCluster}. */
public final class SlurmClusterArgs extends Arguments {
    private SlurmClusterArgs(Builder builder) {
        super(builder);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The component checks the values, and reports every bad one at once. */
    public static final class Builder extends Arguments.Builder<Builder> {
        private Builder() {}

        @Override
        protected Builder self() {
            return this;
        }

        public SlurmClusterArgs build() {
            return new SlurmClusterArgs(this);
        }

        /** The cluster. Required. */
        public Builder cluster(EksCluster value) {
            return set("cluster", value);
        }

        /** The cluster. Required. */
        public Builder cluster(ExistingCluster value) {
            return set("cluster", value);
        }

        /** The pools that its pods may run on. It waits for them. */
        public Builder pools(List<NodePool> value) {
            return set("pools", value);
        }

        /** The same as {@link #pools(List)}. */
        public Builder pools(NodePool... values) {
            return set("pools", List.of(values));
        }

        /** The file systems that login and workers mount. */
        public Builder storage(List<SharedStorage> value) {
            return set("storage", value);
        }

        /** The same as {@link #storage(List)}. */
        public Builder storage(SharedStorage... values) {
            return set("storage", List.of(values));
        }

        /** The operator, whose placement, images and values hold here too. Default: it installs one. */
        public Builder operator(SlinkyOperator value) {
            return set("slinky", value);
        }

        /** Where every service pod may run. With a system pool it is derived, and this refines it. */
        public Builder placement(PlacementArgs value) {
            return set("placement", value);
        }

        /** slurmctld. */
        public Builder controller(ControllerArgs value) {
            return set("controller", value);
        }

        /** The pods that people log in to. */
        public Builder login(LoginArgs value) {
            return set("login", value);
        }

        /** slurmrestd, which the operator needs. */
        public Builder restApi(ServiceArgs value) {
            return set("restApi", value);
        }

        /** Limits for a pool's own partition, and more partitions. */
        public Builder partitions(Map<String, PartitionArgs> value) {
            return set("partitions", value);
        }

        /** Adds one to {@link #partitions(Map)}. */
        public Builder partitions(String name, PartitionArgs value) {
            return put("partitions", name, value);
        }

        /** Runs as root on each node before a job. A failure drains the node. */
        public Builder prolog(String value) {
            return set("prolog", value);
        }

        /** Runs as root on each node after a job. A failure drains the node. */
        public Builder epilog(String value) {
            return set("epilog", value);
        }

        /** More slurm.conf settings. They take the place of ours. */
        public Builder slurmConf(Map<String, String> value) {
            return set("slurmConf", value);
        }

        /** Adds one to {@link #slurmConf(Map)}. */
        public Builder slurmConf(String name, String value) {
            return put("slurmConf", name, value);
        }

        /** slurmctld serves OpenMetrics under /metrics. */
        public Builder metrics(boolean value) {
            return set("metrics", value);
        }

        /** Bare-metal workers by name. Each entry becomes a partition of that name. */
        public Builder externalNodes(Map<String, ExternalNodesArgs> value) {
            return set("externalNodes", value);
        }

        /** Adds one to {@link #externalNodes(Map)}. */
        public Builder externalNodes(String name, ExternalNodesArgs value) {
            return put("externalNodes", name, value);
        }

        /** A registry of your own for every image, and its credentials. */
        public Builder images(ImagesArgs value) {
            return set("images", value);
        }

        /** The jobs that <code>up</code> runs to prove the cluster. */
        public Builder gate(GateArgs value) {
            return set("gate", value);
        }

        /** Raw values for our own releases by name, such as <code>slurm</code> or <code>cert-manager</code>, merged last. */
        public Builder values(Map<String, Map<String, ?>> value) {
            return set("values", value);
        }

        /** Adds one to {@link #values(Map)}. */
        public Builder values(String name, Map<String, ?> value) {
            return put("values", name, value);
        }

        /** Users by name. */
        public Builder users(Map<String, UserArgs> value) {
            return set("users", value);
        }

        /** Adds one to {@link #users(Map)}. */
        public Builder users(String name, UserArgs value) {
            return put("users", name, value);
        }

        /** Group ids by name, for <code>users</code>. */
        public Builder groups(Map<String, Integer> value) {
            return set("groups", value);
        }

        /** Adds one to {@link #groups(Map)}. */
        public Builder groups(String name, int value) {
            return put("groups", name, value);
        }

        /** Users from a directory, on login. */
        public Builder sssd(SssdArgs value) {
            return set("sssd", value);
        }

        /** Tells Slurm how the workers are connected, so that it keeps a job's nodes near each other. */
        public Builder topology(TopologyArgs value) {
            return set("topology", value);
        }

        /** While a Slurm node is drained, its Kubernetes Node has the annotation <code>slinky.slurm.net/node-cordon: "true"</code>. */
        public Builder drainMirror(boolean value) {
            return set("drainMirror", value);
        }

        /** Turns on slurmdbd: job history, accounts and limits. */
        public Builder accounting(AccountingArgs value) {
            return set("accounting", value);
        }

        /** Jobs may run in containers, with <code>srun --container-image</code>. Login becomes privileged. */
        public Builder pyxis(boolean value) {
            return set("pyxis", value);
        }

        /** The wiring for TorchPass. */
        public Builder torchpass(TorchPassWiringArgs value) {
            return set("torchpass", value);
        }

        /** Before each job, check the node's NVIDIA GPUs, and drain the node if one is missing or faulty. <code>healthChecks</code> does this too. */
        public Builder gpuHealthCheck(boolean value) {
            return set("gpuHealthCheck", value);
        }

        /** Check each worker's accelerators, EFA, mounts and disk, and drain one that fails. */
        public Builder healthChecks(HealthArgs value) {
            return set("healthChecks", value);
        }

        /** Where a pool's <code>size</code> is a range: install KEDA, or use the one that the cluster has. Default: <code>install</code>. */
        public Builder keda(Keda value) {
            return set("keda", value);
        }

        /** How a change to a pool treats running jobs. */
        public Builder changes(ChangesArgs value) {
            return set("changes", value);
        }

        /** Raise it to replace the Slurm and JWT keys. No job starts until those that run have ended, and then every Slurm pod restarts. Default: <code>1</code>. */
        public Builder keyGeneration(int value) {
            return set("keyGeneration", value);
        }

        /** Slurm's accounts by name, with their shares and caps. They need <code>accounting</code>. */
        public Builder accounts(Map<String, AccountArgs> value) {
            return set("accounts", value);
        }

        /** Adds one to {@link #accounts(Map)}. */
        public Builder accounts(String name, AccountArgs value) {
            return put("accounts", name, value);
        }

        /** Qualities of service by name: priority, limits and preemption. They need <code>accounting</code>. */
        public Builder qos(Map<String, QosArgs> value) {
            return set("qos", value);
        }

        /** Adds one to {@link #qos(Map)}. */
        public Builder qos(String name, QosArgs value) {
            return put("qos", name, value);
        }

        /** Install Prometheus, Grafana and exporters, with Slurm's dashboard and alerts, and keep the daemons' logs. <code>existing</code> adds only the monitors, the dashboard and the alerts. Default: <code>false</code>. */
        public Builder monitoring(Monitoring value) {
            return set("monitoring", value);
        }

        /** Install Prometheus, Grafana and exporters, with Slurm's dashboard and alerts, and keep the daemons' logs. <code>existing</code> adds only the monitors, the dashboard and the alerts. Default: <code>false</code>. */
        public Builder monitoring(boolean value) {
            return set("monitoring", value);
        }

        /** Labels for those objects, by which a Prometheus of yours selects them, such as <code>release: prometheus</code>. */
        public Builder monitoringLabels(Map<String, String> value) {
            return set("monitoringLabels", value);
        }

        /** Adds one to {@link #monitoringLabels(Map)}. */
        public Builder monitoringLabels(String name, String value) {
            return put("monitoringLabels", name, value);
        }
    }
}
