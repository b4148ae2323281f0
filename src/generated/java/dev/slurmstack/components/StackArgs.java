// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import dev.slurmstack.components.inputs.AccountArgs;
import dev.slurmstack.components.inputs.AccountingArgs;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.components.inputs.ChangesArgs;
import dev.slurmstack.components.inputs.ControllerArgs;
import dev.slurmstack.components.inputs.EksArgs;
import dev.slurmstack.components.inputs.ExistingArgs;
import dev.slurmstack.components.inputs.ExternalNodesArgs;
import dev.slurmstack.components.inputs.GateArgs;
import dev.slurmstack.components.inputs.HealthArgs;
import dev.slurmstack.components.inputs.ImagesArgs;
import dev.slurmstack.components.inputs.Keda;
import dev.slurmstack.components.inputs.LoginArgs;
import dev.slurmstack.components.inputs.Monitoring;
import dev.slurmstack.components.inputs.PartitionArgs;
import dev.slurmstack.components.inputs.PlacementArgs;
import dev.slurmstack.components.inputs.PodArgs;
import dev.slurmstack.components.inputs.PoolArgs;
import dev.slurmstack.components.inputs.QosArgs;
import dev.slurmstack.components.inputs.ReleaseArgs;
import dev.slurmstack.components.inputs.ServiceArgs;
import dev.slurmstack.components.inputs.SssdArgs;
import dev.slurmstack.components.inputs.StackCertManager;
import dev.slurmstack.components.inputs.StorageArgs;
import dev.slurmstack.components.inputs.TopologyArgs;
import dev.slurmstack.components.inputs.TorchPassWiringArgs;
import dev.slurmstack.components.inputs.UserArgs;
import java.nio.file.Path;
import java.util.Map;

/** The arguments of {@link Stack}. */
public final class StackArgs extends Arguments {
    private StackArgs(Builder builder) {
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

        public StackArgs build() {
            return new StackArgs(this);
        }

        /** Starts from a stack file, which must be valid alone. Later calls add to its maps, and replace its lists. */
        public Builder file(Path value) {
            return read(value);
        }

        /** The cluster's name. It is part of every resource's name. Default: the component's name. */
        public Builder name(String value) {
            return set("name", value);
        }

        /** Makes Pulumi refuse to delete or replace the cluster, the file systems, the database, the controller's state and Slurm's keys. It also makes <code>slurmstack diff</code> fail on a disruptive change. */
        public Builder protect(boolean value) {
            return set("protect", value);
        }

        /** Builds a new EKS cluster. Give this or <code>existing</code>. */
        public Builder eks(EksArgs value) {
            return set("eks", value);
        }

        /** Uses a Kubernetes cluster that you already have. Give this or <code>eks</code>. */
        public Builder existing(ExistingArgs value) {
            return set("existing", value);
        }

        /** The pools of nodes, by name. Each worker pool becomes a Slurm partition with the same name. */
        public Builder pools(Map<String, PoolArgs> value) {
            return set("pools", value);
        }

        /** Adds one to {@link #pools(Map)}. */
        public Builder pools(String name, PoolArgs value) {
            return put("pools", name, value);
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

        /** Settings for Slinky's operator, which creates the Slurm pods. */
        public Builder operator(PodArgs value) {
            return set("operator", value);
        }

        /** Settings for the admission webhook of Slinky's operator. */
        public Builder webhook(PodArgs value) {
            return set("webhook", value);
        }

        /** Whether to install cert-manager, which the operator's webhook needs, or to use the one that an existing cluster has. Default: <code>install</code>. */
        public Builder certManager(StackCertManager value) {
            return set("certManager", value);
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

        /** EKS only. Shared file systems and buckets by name. Each is mounted on the login pods and on every worker. */
        public Builder storage(Map<String, StorageArgs> value) {
            return set("storage", value);
        }

        /** Adds one to {@link #storage(Map)}. */
        public Builder storage(String name, StorageArgs value) {
            return put("storage", name, value);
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

        /** Helm charts of your own, by release name. They are installed once every pool exists. */
        public Builder releases(Map<String, ReleaseArgs> value) {
            return set("releases", value);
        }

        /** Adds one to {@link #releases(Map)}. */
        public Builder releases(String name, ReleaseArgs value) {
            return put("releases", name, value);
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
