// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class TorchPassFetchArgs extends Arguments {
    private TorchPassFetchArgs(Builder builder) {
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

        public TorchPassFetchArgs build() {
            return new TorchPassFetchArgs(this);
        }

        /** The download for the controller. */
        public Builder controller(TorchPassDownloadArgs value) {
            return set("controller", value);
        }

        /** The download for the login pods. Required. */
        public Builder login(TorchPassDownloadArgs value) {
            return set("login", value);
        }

        /** The download for the workers. Required. */
        public Builder worker(TorchPassDownloadArgs value) {
            return set("worker", value);
        }

        /** How many times a download is tried. Default: <code>5</code>. */
        public Builder attempts(int value) {
            return set("attempts", value);
        }

        /** How many seconds a worker waits for the orchestrator before it fails. Default: <code>300</code>. */
        public Builder orchestratorTimeout(int value) {
            return set("orchestratorTimeout", value);
        }

        /** Runs the controller's <code>run</code> script after slurmctld has started, from a persistent Slurm trigger. Otherwise it runs before slurmctld. */
        public Builder deferController(boolean value) {
            return set("deferController", value);
        }
    }
}
