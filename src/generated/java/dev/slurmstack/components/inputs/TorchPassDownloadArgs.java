// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class TorchPassDownloadArgs extends Arguments {
    private TorchPassDownloadArgs(Builder builder) {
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

        public TorchPassDownloadArgs build() {
            return new TorchPassDownloadArgs(this);
        }

        /** A .tar.gz, which is unpacked into /opt/torchpass, or one program, which is put there. Required. */
        public Builder url(String value) {
            return set("url", value);
        }

        /** Its SHA-256. Required. */
        public Builder sha256(String value) {
            return set("sha256", value);
        }

        /** Shell text that finishes the install, run in the daemon's container from /opt/torchpass. */
        public Builder run(String value) {
            return set("run", value);
        }
    }
}
