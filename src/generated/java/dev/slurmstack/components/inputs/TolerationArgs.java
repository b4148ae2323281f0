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

        /** The key of the taint. */
        public Builder key(String value) {
            return set("key", value);
        }

        /** With <code>Equal</code>, the taint must also have <code>value</code>. With <code>Exists</code>, it may have any value. Default: <code>Equal</code>. */
        public Builder operator(String value) {
            return set("operator", value);
        }

        /** The value of the taint, with <code>Equal</code>. */
        public Builder value(String value) {
            return set("value", value);
        }

        /** The effect of the taint. Default: any effect. */
        public Builder effect(String value) {
            return set("effect", value);
        }

        /** With the effect <code>NoExecute</code>, how many seconds the pod may stay on a node that gets the taint. */
        public Builder tolerationSeconds(int value) {
            return set("tolerationSeconds", value);
        }
    }
}
