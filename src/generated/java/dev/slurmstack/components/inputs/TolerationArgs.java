// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class TolerationArgs extends Arguments {
    private TolerationArgs(Builder builder) {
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

        public TolerationArgs build() {
            return new TolerationArgs(this);
        }

        /** The taint's key. */
        public Builder key(String value) {
            return set("key", value);
        }

        /** Equal matches the value too; Exists matches any. Default: <code>Equal</code>. */
        public Builder operator(String value) {
            return set("operator", value);
        }

        /** The taint's value, with Equal. */
        public Builder value(String value) {
            return set("value", value);
        }

        /** The taint's effect. Default: every effect. */
        public Builder effect(String value) {
            return set("effect", value);
        }

        /** With NoExecute: how long the pod may stay. */
        public Builder tolerationSeconds(int value) {
            return set("tolerationSeconds", value);
        }
    }
}
