// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;
import java.util.List;

/** Arguments that stand inside others. */
public final class ImagesArgs extends Arguments {
    private ImagesArgs(Builder builder) {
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

        public ImagesArgs build() {
            return new ImagesArgs(this);
        }

        /** A registry of yours that holds a copy of every image. It may include a folder. <code>slurmstack images</code> lists the copies to make. */
        public Builder registry(String value) {
            return set("registry", value);
        }

        /** The names of existing Secrets that hold the registry's credentials. They must be in Slurm's namespace and in <code>slurmstack-system</code>. */
        public Builder pullSecrets(List<String> value) {
            return set("pullSecrets", value);
        }

        /** The same as {@link #pullSecrets(List)}. */
        public Builder pullSecrets(String... values) {
            return set("pullSecrets", List.of(values));
        }

        /** The names of existing Secrets that hold the registry's credentials. They must be in Slurm's namespace and in <code>slurmstack-system</code>. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder pullSecrets(Output<String>... values) {
            return set("pullSecrets", List.of(values));
        }

        /** The key of a secret in Pulumi's config that holds a Docker config.json. It becomes a pull secret in every namespace that needs one. */
        public Builder pullSecretFromConfig(String value) {
            return set("pullSecretFromConfig", value);
        }
    }
}
