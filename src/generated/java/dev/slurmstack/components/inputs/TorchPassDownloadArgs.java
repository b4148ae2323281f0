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

        /** The URL of a .tar.gz archive, which is unpacked into /opt/torchpass, or of one program, which is put there. Required. */
        public Builder url(String value) {
            return set("url", value);
        }

        /** The SHA-256 checksum of the download. Required. */
        public Builder sha256(String value) {
            return set("sha256", value);
        }

        /** A script that finishes the installation. It runs in the daemon's container, in /opt/torchpass. */
        public Builder run(String value) {
            return set("run", value);
        }
    }
}
