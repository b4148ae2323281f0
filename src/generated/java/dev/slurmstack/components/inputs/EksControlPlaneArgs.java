// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class EksControlPlaneArgs extends Arguments {
    private EksControlPlaneArgs(Builder builder) {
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

        public EksControlPlaneArgs build() {
            return new EksControlPlaneArgs(this);
        }

        /** The cluster's name in EKS. Required. */
        public Builder name(String value) {
            return set("name", value);
        }

        /** The cluster's name in EKS. Required. */
        public Builder name(Output<String> value) {
            return set("name", value);
        }

        /** The URL of its API server. Required. */
        public Builder endpoint(String value) {
            return set("endpoint", value);
        }

        /** The URL of its API server. Required. */
        public Builder endpoint(Output<String> value) {
            return set("endpoint", value);
        }

        /** The data of its certificate authority. Required. */
        public Builder certificateAuthority(String value) {
            return set("certificateAuthority", value);
        }

        /** The data of its certificate authority. Required. */
        public Builder certificateAuthority(Output<String> value) {
            return set("certificateAuthority", value);
        }

        /** The security group that EKS made for it. Required. */
        public Builder securityGroupId(String value) {
            return set("securityGroupId", value);
        }

        /** The security group that EKS made for it. Required. */
        public Builder securityGroupId(Output<String> value) {
            return set("securityGroupId", value);
        }

        /** Install the Pod Identity agent, the CSI drivers and the StorageClass gp3. Turn it off if you do that. Default: <code>true</code>. */
        public Builder addons(boolean value) {
            return set("addons", value);
        }
    }
}
