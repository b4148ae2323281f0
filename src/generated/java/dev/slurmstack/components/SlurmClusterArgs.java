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

        /** Says on which nodes all the service pods may run. With a system pool they run there, and what you give here is added to that. */
        public Builder placement(PlacementArgs value) {
            return set("placement", value);
        }

        /** Settings for slurmctld, the daemon that schedules jobs. */
        public Builder controller(ControllerArgs value) {
            return set("controller", value);
        }

        /** Settings for the login pods, where people log in and submit jobs. */
        public Builder login(LoginArgs value) {
            return set("login", value);
        }

        /** Settings for slurmrestd, the REST API through which Slinky's operator talks to Slurm. */
        public Builder restApi(ServiceArgs value) {
            return set("restApi", value);
        }

        /** Partitions by name. An entry with the name of a worker pool changes that pool's own partition, and any other entry adds a partition. */
        public Builder partitions(Map<String, PartitionArgs> value) {
            return set("partitions", value);
        }

        /** Adds one to {@link #partitions(Map)}. */
        public Builder partitions(String name, PartitionArgs value) {
            return put("partitions", name, value);
        }

        /** A script that runs as root on each node before a job. If it fails, the node is drained. */
        public Builder prolog(String value) {
            return set("prolog", value);
        }

        /** A script that runs as root on each node after a job. If it fails, the node is drained. */
        public Builder epilog(String value) {
            return set("epilog", value);
        }

        /** More settings for slurm.conf. Each replaces the setting of that name that slurmstack would write. */
        public Builder slurmConf(Map<String, String> value) {
            return set("slurmConf", value);
        }

        /** Adds one to {@link #slurmConf(Map)}. */
        public Builder slurmConf(String name, String value) {
            return put("slurmConf", name, value);
        }

        /** Makes slurmctld serve metrics in the OpenMetrics format, under /metrics. */
        public Builder metrics(boolean value) {
            return set("metrics", value);
        }

        /** Groups of hosts outside Kubernetes that run jobs, by name. Each group becomes a partition with the same name. */
        public Builder externalNodes(Map<String, ExternalNodesArgs> value) {
            return set("externalNodes", value);
        }

        /** Adds one to {@link #externalNodes(Map)}. */
        public Builder externalNodes(String name, ExternalNodesArgs value) {
            return put("externalNodes", name, value);
        }

        /** Pulls every image from a registry of your own, or with credentials. */
        public Builder images(ImagesArgs value) {
            return set("images", value);
        }

        /** Adjusts the test jobs that each <code>pulumi up</code> runs to prove that the cluster works. */
        public Builder gate(GateArgs value) {
            return set("gate", value);
        }

        /** Helm values for the releases that slurmstack installs, by release name, such as <code>slurm</code> or <code>cert-manager</code>. They override all other values of that release. */
        public Builder values(Map<String, Map<String, ?>> value) {
            return set("values", value);
        }

        /** Adds one to {@link #values(Map)}. */
        public Builder values(String name, Map<String, ?> value) {
            return put("values", name, value);
        }

        /** The people who may log in and run jobs, by user name. */
        public Builder users(Map<String, UserArgs> value) {
            return set("users", value);
        }

        /** Adds one to {@link #users(Map)}. */
        public Builder users(String name, UserArgs value) {
            return put("users", name, value);
        }

        /** The ids of Unix groups, by name. A user joins one by listing it. */
        public Builder groups(Map<String, Integer> value) {
            return set("groups", value);
        }

        /** Adds one to {@link #groups(Map)}. */
        public Builder groups(String name, int value) {
            return put("groups", name, value);
        }

        /** Lets users from a directory such as LDAP log in to the login pods, through SSSD. */
        public Builder sssd(SssdArgs value) {
            return set("sssd", value);
        }

        /** Tells Slurm how the workers are connected, so that it keeps a job's nodes near each other. */
        public Builder topology(TopologyArgs value) {
            return set("topology", value);
        }

        /** Shows drains to your Kubernetes tools. While a Slurm node is drained, its Kubernetes Node has the annotation <code>slinky.slurm.net/node-cordon: "true"</code>. */
        public Builder drainMirror(boolean value) {
            return set("drainMirror", value);
        }

        /** Runs slurmdbd, Slurm's accounting daemon, which keeps job history, accounts and limits in a database. Write <code>{}</code> for the defaults. */
        public Builder accounting(AccountingArgs value) {
            return set("accounting", value);
        }

        /** Lets jobs run in containers, with <code>srun --container-image</code>. It makes the login pods privileged. */
        public Builder pyxis(boolean value) {
            return set("pyxis", value);
        }

        /** Connects TorchPass to the controller, the login pods and the workers. */
        public Builder torchpass(TorchPassWiringArgs value) {
            return set("torchpass", value);
        }

        /** Checks the node's NVIDIA GPUs before each job, and drains the node if one is missing or faulty. <code>healthChecks</code> includes this check. */
        public Builder gpuHealthCheck(boolean value) {
            return set("gpuHealthCheck", value);
        }

        /** Checks each worker's accelerators, EFA interfaces, mounts and disk, and drains a worker that fails. Write <code>{}</code> for the built-in checks alone. */
        public Builder healthChecks(HealthArgs value) {
            return set("healthChecks", value);
        }

        /** Whether to install KEDA, which scales the workers, or to use the one that the cluster has. It matters only when a pool's <code>size</code> is a range. Default: <code>install</code>. */
        public Builder keda(Keda value) {
            return set("keda", value);
        }

        /** Sets how long a change to a pool waits for running jobs, and how many workers it changes at once. */
        public Builder changes(ChangesArgs value) {
            return set("changes", value);
        }

        /** Raise this number to replace the keys with which Slurm's daemons and its REST API authenticate. No job starts until the running ones have ended, and then every Slurm pod restarts. Default: <code>1</code>. */
        public Builder keyGeneration(int value) {
            return set("keyGeneration", value);
        }

        /** Slurm accounts by name. An account is a team or a project, with a fair share and limits. They need <code>accounting</code>. */
        public Builder accounts(Map<String, AccountArgs> value) {
            return set("accounts", value);
        }

        /** Adds one to {@link #accounts(Map)}. */
        public Builder accounts(String name, AccountArgs value) {
            return put("accounts", name, value);
        }

        /** Qualities of service (QOS) by name. A QOS is a class of job, with its own priority, limits and preemption. They need <code>accounting</code>. */
        public Builder qos(Map<String, QosArgs> value) {
            return set("qos", value);
        }

        /** Adds one to {@link #qos(Map)}. */
        public Builder qos(String name, QosArgs value) {
            return put("qos", name, value);
        }

        /** <code>true</code> installs Prometheus, Grafana and exporters, with a dashboard and alerts for Slurm, and keeps the daemons' logs. <code>existing</code> adds only the monitors, the dashboard and the alerts, for a Prometheus of yours. Default: <code>false</code>. */
        public Builder monitoring(Monitoring value) {
            return set("monitoring", value);
        }

        /** <code>true</code> installs Prometheus, Grafana and exporters, with a dashboard and alerts for Slurm, and keeps the daemons' logs. <code>existing</code> adds only the monitors, the dashboard and the alerts, for a Prometheus of yours. Default: <code>false</code>. */
        public Builder monitoring(boolean value) {
            return set("monitoring", value);
        }

        /** Labels for the monitors, the dashboard and the alerts, so that your Prometheus selects them. An example is <code>release: prometheus</code>. */
        public Builder monitoringLabels(Map<String, String> value) {
            return set("monitoringLabels", value);
        }

        /** Adds one to {@link #monitoringLabels(Map)}. */
        public Builder monitoringLabels(String name, String value) {
            return put("monitoringLabels", name, value);
        }
    }
}
