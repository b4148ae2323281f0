// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import com.pulumi.core.Output;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.components.inputs.TorchPassFetchArgs;
import java.util.List;
import java.util.Map;

/** The arguments of {@link TorchPass}. */
public final class TorchPassArgs extends Arguments {
    private TorchPassArgs(Builder builder) {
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

        public TorchPassArgs build() {
            return new TorchPassArgs(this);
        }

        /** The namespace of your release. Default: slurm. */
        public Builder namespace(String value) {
            return set("namespace", value);
        }

        /** The namespace of your release. Default: slurm. */
        public Builder namespace(Output<String> value) {
            return set("namespace", value);
        }

        /** The name of your release. Default: slurm. */
        public Builder release(String value) {
            return set("release", value);
        }

        /** An image that runs as an init container on the login pods and the workers, and fills /opt/torchpass. Give this or <code>fetch</code>. */
        public Builder payloadImage(String value) {
            return set("payloadImage", value);
        }

        /** The command with which that image fills /opt/torchpass. Default: the image's own. */
        public Builder payloadCommand(List<String> value) {
            return set("payloadCommand", value);
        }

        /** The same as {@link #payloadCommand(List)}. */
        public Builder payloadCommand(String... values) {
            return set("payloadCommand", List.of(values));
        }

        /** An image that runs beside slurmctld and serves TorchPass's orchestrator. It is required unless <code>fetch.controller</code> starts the orchestrator. */
        public Builder sidecarImage(String value) {
            return set("sidecarImage", value);
        }

        /** More fields for the sidecar's container, such as <code>args</code>, <code>env</code> or <code>resources</code>. */
        public Builder sidecar(Map<String, ?> value) {
            return set("sidecar", value);
        }

        /** The path of TorchPass's Slurm plugin (a SPANK library) on the login pods and the workers. */
        public Builder spankPlugin(String value) {
            return set("spankPlugin", value);
        }

        /** A script that every shell on the login pods and the workers sources. */
        public Builder profile(String value) {
            return set("profile", value);
        }

        /** Downloads TorchPass into each pod, in place of taking it from images. */
        public Builder fetch(TorchPassFetchArgs value) {
            return set("fetch", value);
        }
    }
}
