// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;
import java.util.List;

/** Arguments that stand inside others. */
public final class AccessS3Args extends Arguments {
    private AccessS3Args(Builder builder) {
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

        public AccessS3Args build() {
            return new AccessS3Args(this);
        }

        /** The buckets that may be listed and read, each as <code>bucket</code> or <code>bucket/folder</code>. */
        public Builder read(List<String> value) {
            return set("read", value);
        }

        /** The same as {@link #read(List)}. */
        public Builder read(String... values) {
            return set("read", List.of(values));
        }

        /** The buckets that may be listed and read, each as <code>bucket</code> or <code>bucket/folder</code>. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder read(Output<String>... values) {
            return set("read", List.of(values));
        }

        /** The buckets in which objects may also be written and deleted. */
        public Builder write(List<String> value) {
            return set("write", value);
        }

        /** The same as {@link #write(List)}. */
        public Builder write(String... values) {
            return set("write", List.of(values));
        }

        /** The buckets in which objects may also be written and deleted. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder write(Output<String>... values) {
            return set("write", List.of(values));
        }
    }
}
