// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import com.pulumi.core.Output;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.components.inputs.EksControlPlaneArgs;
import dev.slurmstack.components.inputs.EksVpcArgs;
import java.util.List;
import java.util.Map;

/** The arguments of {@link EksCluster}. */
public final class EksClusterArgs extends Arguments {
    private EksClusterArgs(Builder builder) {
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

        public EksClusterArgs build() {
            return new EksClusterArgs(this);
        }

        /** The stack's name, which is also Slurm's for the cluster. Default: the component's name. */
        public Builder name(String value) {
            return set("name", value);
        }

        /** Makes Pulumi refuse to delete or replace the cluster, the file systems, the database, the controller's state and Slurm's keys. It also makes <code>slurmstack diff</code> fail on a disruptive change. */
        public Builder protect(boolean value) {
            return set("protect", value);
        }

        /** The AWS region, such as us-east-1. Required. */
        public Builder region(String value) {
            return set("region", value);
        }

        /** The Kubernetes minor version, such as "1.35". Required. */
        public Builder version(String value) {
            return set("version", value);
        }

        /** The address range of the new VPC, from /16 to /20. Default: <code>10.0.0.0/16</code>. */
        public Builder cidr(String value) {
            return set("cidr", value);
        }

        /** Two or more zones for the control plane and the system pools. They cannot change once the cluster exists. Default: the region's zones a and b. */
        public Builder zones(List<String> value) {
            return set("zones", value);
        }

        /** The same as {@link #zones(List)}. */
        public Builder zones(String... values) {
            return set("zones", List.of(values));
        }

        /** Uses a VPC of yours in place of a new one. */
        public Builder vpc(EksVpcArgs value) {
            return set("vpc", value);
        }

        /** IAM roles or users that administer the cluster. With <code>creatorIsAdmin</code>, leave out the one that first runs <code>pulumi up</code>, because EKS refuses a second entry for it. */
        public Builder admins(List<String> value) {
            return set("admins", value);
        }

        /** The same as {@link #admins(List)}. */
        public Builder admins(String... values) {
            return set("admins", List.of(values));
        }

        /** Adds one to {@link #admins(List)}. The name is any that you like, and names its resources. */
        public Builder admins(String name, Output<String> value) {
            return add("admins", name, value);
        }

        /** Whether EKS makes an admin of whoever first runs <code>pulumi up</code>. Turn it off, and <code>admins</code> lists them all. It counts only when the cluster is created. Default: <code>true</code>. */
        public Builder creatorIsAdmin(boolean value) {
            return set("creatorIsAdmin", value);
        }

        /** IAM roles or users that may read the whole cluster, Secrets too, and change nothing. That is enough for <code>pulumi preview</code>. */
        public Builder viewers(List<String> value) {
            return set("viewers", value);
        }

        /** The same as {@link #viewers(List)}. */
        public Builder viewers(String... values) {
            return set("viewers", List.of(values));
        }

        /** Adds one to {@link #viewers(List)}. The name is any that you like, and names its resources. */
        public Builder viewers(String name, Output<String> value) {
            return add("viewers", name, value);
        }

        /** The address ranges that may reach the API server. Default: any address, or with <code>privateEndpoint</code> every private range. Callers need IAM credentials too. */
        public Builder allowedCidrs(List<String> value) {
            return set("allowedCidrs", value);
        }

        /** The same as {@link #allowedCidrs(List)}. */
        public Builder allowedCidrs(String... values) {
            return set("allowedCidrs", List.of(values));
        }

        /** No public endpoint. <code>pulumi</code> must then run inside the VPC, or in a network joined to it. */
        public Builder privateEndpoint(boolean value) {
            return set("privateEndpoint", value);
        }

        /** In a new VPC, sends traffic to S3 through a gateway endpoint, which is free, and not through the NAT gateway. Default: <code>true</code>. */
        public Builder s3Endpoint(boolean value) {
            return set("s3Endpoint", value);
        }

        /** By the name of an EKS add-on, such as <code>vpc-cni</code>, a version to pin. Default: each is upgraded with the control plane. */
        public Builder addonVersions(Map<String, String> value) {
            return set("addonVersions", value);
        }

        /** Adds one to {@link #addonVersions(Map)}. */
        public Builder addonVersions(String name, String value) {
            return put("addonVersions", name, value);
        }

        /** Tags for every AWS resource. Changing them replaces the nodes. */
        public Builder tags(Map<String, String> value) {
            return set("tags", value);
        }

        /** Adds one to {@link #tags(Map)}. */
        public Builder tags(String name, String value) {
            return put("tags", name, value);
        }

        /** An IAM role of yours for the nodes. Default: we make one. */
        public Builder nodeRoleArn(String value) {
            return set("nodeRoleArn", value);
        }

        /** An IAM role of yours for the nodes. Default: we make one. */
        public Builder nodeRoleArn(Output<String> value) {
            return set("nodeRoleArn", value);
        }

        /** A control plane of yours, in place of a new one. It needs <code>vpc</code>. */
        public Builder controlPlane(EksControlPlaneArgs value) {
            return set("controlPlane", value);
        }
    }
}
