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

        /** A MariaDB that we run in the cluster, one on RDS (EKS only), or a database that exists. Default: <code>mariadb</code>. */
        public Builder database(AccountingDatabase value) {
            return set("database", value);
        }

        /** A database that we create: the size of its disk. Default: <code>20Gi</code>. */
        public Builder size(String value) {
            return set("size", value);
        }

        /** RDS: the instance class. Default: <code>db.t4g.medium</code>. */
        public Builder instanceClass(String value) {
            return set("instanceClass", value);
        }

        /** A database that exists: its host. */
        public Builder host(String value) {
            return set("host", value);
        }

        /** A database that exists: its host. */
        public Builder host(Output<String> value) {
            return set("host", value);
        }

        /** A database that exists: its port. Default: <code>3306</code>. */
        public Builder port(int value) {
            return set("port", value);
        }

        /** The database's name. Default: <code>slurm_acct_db</code>. */
        public Builder databaseName(String value) {
            return set("databaseName", value);
        }

        /** The database's user. Default: <code>slurm</code>. */
        public Builder user(String value) {
            return set("user", value);
        }

        /** A database that exists: that user's password. */
        public Builder password(SecretArgs value) {
            return set("password", value);
        }

        /** A database that we create: a daily backup, and a last one when it is deleted. */
        public Builder backup(AccountingBackupArgs value) {
            return set("backup", value);
        }

        /** The main container's image, with a tag or a digest. Default: the pinned stock image. */
        public Builder image(String value) {
            return set("image", value);
        }

        /** The main container's requests and limits, over those that are derived. */
        public Builder resources(PodAmountsArgs value) {
            return set("resources", value);
        }

        /** Taints to tolerate, beside those that are derived. */
        public Builder tolerations(List<TolerationArgs> value) {
            return set("tolerations", value);
        }

        /** The same as {@link #tolerations(List)}. */
        public Builder tolerations(TolerationArgs... values) {
            return set("tolerations", List.of(values));
        }

        /** Labels that a node must have. */
        public Builder nodeSelector(Map<String, String> value) {
            return set("nodeSelector", value);
        }

        /** Adds one to {@link #nodeSelector(Map)}. */
        public Builder nodeSelector(String name, String value) {
            return put("nodeSelector", name, value);
        }

        /** A pod's <code>affinity</code>, as Kubernetes takes it. */
        public Builder affinity(Map<String, ?> value) {
            return set("affinity", value);
        }

        /** Raw chart values for this role, merged last. */
        public Builder values(Map<String, ?> value) {
            return set("values", value);
        }

        /** Containers that run to their end before the daemon starts. */
        public Builder initContainers(List<Map<String, ?>> value) {
            return set("initContainers", value);
        }

        /** The same as {@link #initContainers(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder initContainers(Map<String, ?>... values) {
            return set("initContainers", List.of(values));
        }

        /** Containers that run beside the daemon. */
        public Builder sidecars(List<Map<String, ?>> value) {
            return set("sidecars", value);
        }

        /** The same as {@link #sidecars(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder sidecars(Map<String, ?>... values) {
            return set("sidecars", List.of(values));
        }

        /** More volumes for the pod. */
        public Builder volumes(List<Map<String, ?>> value) {
            return set("volumes", value);
        }

        /** The same as {@link #volumes(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder volumes(Map<String, ?>... values) {
            return set("volumes", List.of(values));
        }

        /** More mounts for the daemon's container. */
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
