// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.Map;

/** Arguments that stand inside others. */
public final class HealthArgs extends Arguments {
    private HealthArgs(Builder builder) {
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

        public HealthArgs build() {
            return new HealthArgs(this);
        }

        /** How often the passive checks run. These are the quick ones, which also run before and after each job. Default: <code>5m</code>. */
        public Builder interval(String value) {
            return set("interval", value);
        }

        /** A worker fails the disk check when its own disk is this full, in percent. Default: <code>95</code>. */
        public Builder diskPercent(int value) {
            return set("diskPercent", value);
        }

        /** Passive checks of your own by name, as bash scripts. Each runs as root for at most 20 seconds. If it fails, its last line of output becomes the reason for the drain. */
        public Builder scripts(Map<String, String> value) {
            return set("scripts", value);
        }

        /** Adds one to {@link #scripts(Map)}. */
        public Builder scripts(String name, String value) {
            return put("scripts", name, value);
        }

        /** How often the active checks run on each worker. These need the whole worker, so they wait until it is idle. Default: <code>24h</code>. */
        public Builder activeInterval(String value) {
            return set("activeInterval", value);
        }

        /** Active checks of your own by name, as bash scripts. Each may run for at most 30 minutes. */
        public Builder activeScripts(Map<String, String> value) {
            return set("activeScripts", value);
        }

        /** Adds one to {@link #activeScripts(Map)}. */
        public Builder activeScripts(String name, String value) {
            return put("activeScripts", name, value);
        }

        /** Replaces a machine that has failed a check, once it has no job. */
        public Builder replaceNodes(boolean value) {
            return set("replaceNodes", value);
        }

        /** The most machines of one pool that are replaced within a day. Default: <code>2</code>. */
        public Builder maxReplacements(int value) {
            return set("maxReplacements", value);
        }
    }
}
