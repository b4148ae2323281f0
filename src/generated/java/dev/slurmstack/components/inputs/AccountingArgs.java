// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;
import java.util.List;
import java.util.Map;

/** Arguments that stand inside others. */
public final class AccountingArgs extends Arguments {
    private AccountingArgs(Builder builder) {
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

        public AccountingArgs build() {
            return new AccountingArgs(this);
        }

        /** Where the records are kept. <code>mariadb</code> runs MariaDB in the cluster, <code>rds</code> creates a database on RDS (EKS only), and <code>existing</code> uses a database of yours. Default: <code>mariadb</code>. */
        public Builder database(AccountingDatabase value) {
            return set("database", value);
        }

        /** The size of the database's disk, with <code>mariadb</code> or <code>rds</code>. Default: <code>20Gi</code>. */
        public Builder size(String value) {
            return set("size", value);
        }

        /** The instance class of the database, with <code>rds</code>. Default: <code>db.t4g.medium</code>. */
        public Builder instanceClass(String value) {
            return set("instanceClass", value);
        }

        /** The host of your database, with <code>existing</code>. */
        public Builder host(String value) {
            return set("host", value);
        }

        /** The host of your database, with <code>existing</code>. */
        public Builder host(Output<String> value) {
            return set("host", value);
        }

        /** The port of your database, with <code>existing</code>. Default: <code>3306</code>. */
        public Builder port(int value) {
            return set("port", value);
        }

        /** The name of the database. Default: <code>slurm_acct_db</code>. */
        public Builder databaseName(String value) {
            return set("databaseName", value);
        }

        /** The user as which slurmdbd logs in to the database. Default: <code>slurm</code>. */
        public Builder user(String value) {
            return set("user", value);
        }

        /** Where that user's password comes from, with <code>existing</code>. */
        public Builder password(SecretArgs value) {
            return set("password", value);
        }

        /** For RDS or a database that exists: the PEM certificates of the authorities that slurmdbd trusts. slurmdbd then verifies the server, and RDS refuses connections without TLS. */
        public Builder caBundle(String value) {
            return set("caBundle", value);
        }

        /** Backs the database up every day, and once more when it is deleted. It applies to <code>mariadb</code> and <code>rds</code>. */
        public Builder backup(AccountingBackupArgs value) {
            return set("backup", value);
        }

        /** The image of the main container, with a tag or a digest. Default: Slinky's image, at the version that slurmstack pins. */
        public Builder image(String value) {
            return set("image", value);
        }

        /** The requests and limits of the main container. Each one that you give overrides the one that slurmstack works out. */
        public Builder resources(PodAmountsArgs value) {
            return set("resources", value);
        }

        /** The taints that the pods tolerate, in addition to those that slurmstack works out. */
        public Builder tolerations(List<TolerationArgs> value) {
            return set("tolerations", value);
        }

        /** The same as {@link #tolerations(List)}. */
        public Builder tolerations(TolerationArgs... values) {
            return set("tolerations", List.of(values));
        }

        /** The labels that a node must have to run the pods. */
        public Builder nodeSelector(Map<String, String> value) {
            return set("nodeSelector", value);
        }

        /** Adds one to {@link #nodeSelector(Map)}. */
        public Builder nodeSelector(String name, String value) {
            return put("nodeSelector", name, value);
        }

        /** The pods' <code>affinity</code>, as in a Kubernetes pod spec. */
        public Builder affinity(Map<String, ?> value) {
            return set("affinity", value);
        }

        /** Helm values for the section of Slinky's chart that describes these pods. They override the values that slurmstack sets there. */
        public Builder values(Map<String, ?> value) {
            return set("values", value);
        }

        /** Kubernetes containers that run to completion before the daemon starts. */
        public Builder initContainers(List<Map<String, ?>> value) {
            return set("initContainers", value);
        }

        /** The same as {@link #initContainers(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder initContainers(Map<String, ?>... values) {
            return set("initContainers", List.of(values));
        }

        /** Kubernetes containers that run beside the daemon. */
        public Builder sidecars(List<Map<String, ?>> value) {
            return set("sidecars", value);
        }

        /** The same as {@link #sidecars(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder sidecars(Map<String, ?>... values) {
            return set("sidecars", List.of(values));
        }

        /** More Kubernetes volumes for the pod. */
        public Builder volumes(List<Map<String, ?>> value) {
            return set("volumes", value);
        }

        /** The same as {@link #volumes(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder volumes(Map<String, ?>... values) {
            return set("volumes", List.of(values));
        }

        /** More volume mounts for the daemon's container. */
        public Builder volumeMounts(List<Map<String, ?>> value) {
            return set("volumeMounts", value);
        }

        /** The same as {@link #volumeMounts(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder volumeMounts(Map<String, ?>... values) {
            return set("volumeMounts", List.of(values));
        }
    }
}
