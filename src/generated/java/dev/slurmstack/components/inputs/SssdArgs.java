// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class SssdArgs extends Arguments {
    private SssdArgs(Builder builder) {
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

        public SssdArgs build() {
            return new SssdArgs(this);
        }

        /** The text of sssd.conf. If the file holds a password, use <code>fromConfig</code> or <code>existingSecret</code> instead. */
        public Builder conf(String value) {
            return set("conf", value);
        }

        /** The key of a secret in Pulumi's config that holds the value. Set it with <code>pulumi config set --secret</code>. */
        public Builder fromConfig(String value) {
            return set("fromConfig", value);
        }

        /** The name of a Kubernetes Secret of yours that holds the value. It must be in <code>existing.namespace</code>. */
        public Builder existingSecret(String value) {
            return set("existingSecret", value);
        }

        /** The name of a Kubernetes Secret of yours that holds the value. It must be in <code>existing.namespace</code>. */
        public Builder existingSecret(Output<String> value) {
            return set("existingSecret", value);
        }

        /** The key inside that Secret. Default: <code>password</code>, or <code>sssd.conf</code> for SSSD. */
        public Builder key(String value) {
            return set("key", value);
        }

        /** The secret itself. */
        public Builder value(String value) {
            return set("value", value);
        }

        /** The secret itself. */
        public Builder value(Output<String> value) {
            return set("value", value);
        }
    }
}
