// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;

/** Arguments that stand inside others. */
public final class QosArgs extends Arguments {
    private QosArgs(Builder builder) {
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

        public QosArgs build() {
            return new QosArgs(this);
        }

        /** Waiting jobs with a higher priority start first. A priority alone preempts no running job. Default: <code>0</code>. */
        public Builder priority(int value) {
            return set("priority", value);
        }

        /** The longest that a job of this QOS may run, such as 12:00:00 or 2-00:00:00. */
        public Builder maxTime(String value) {
            return set("maxTime", value);
        }

        /** The most accelerators of each kind that one user's jobs may hold at once. */
        public Builder maxGpusPerUser(int value) {
            return set("maxGpusPerUser", value);
        }

        /** The most CPUs that one user's jobs may hold at once. */
        public Builder maxCpusPerUser(int value) {
            return set("maxCpusPerUser", value);
        }

        /** The most jobs that one user may run at once. */
        public Builder maxJobsPerUser(int value) {
            return set("maxJobsPerUser", value);
        }

        /** The other QOS whose running jobs may be ended to make room for a job of this one. */
        public Builder preempts(List<String> value) {
            return set("preempts", value);
        }

        /** The same as {@link #preempts(List)}. */
        public Builder preempts(String... values) {
            return set("preempts", List.of(values));
        }

        /** What happens to a job of this QOS when it is preempted. Only a batch job can be requeued. Default: <code>requeue</code>. */
        public Builder whenPreempted(QosWhenPreempted value) {
            return set("whenPreempted", value);
        }

        /** How long a preempted job has after its SIGTERM, to write a checkpoint. Default: <code>0s</code>. */
        public Builder graceTime(String value) {
            return set("graceTime", value);
        }
    }
}
