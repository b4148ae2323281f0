// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;

/** Arguments that stand inside others. */
public final class UserArgs extends Arguments {
    private UserArgs(Builder builder) {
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

        public UserArgs build() {
            return new UserArgs(this);
        }

        /** The user id. It is also the id of the user's own group. Required. */
        public Builder uid(int value) {
            return set("uid", value);
        }

        /** The user's other groups, from the top-level <code>groups</code>. */
        public Builder groups(List<String> value) {
            return set("groups", value);
        }

        /** The same as {@link #groups(List)}. */
        public Builder groups(String... values) {
            return set("groups", List.of(values));
        }

        /** The Slurm account that the user's jobs run under. */
        public Builder account(String value) {
            return set("account", value);
        }

        /** Other accounts that the user's jobs may name with <code>sbatch --account</code>. Without <code>account</code>, the first one is the default. */
        public Builder accounts(List<String> value) {
            return set("accounts", value);
        }

        /** The same as {@link #accounts(List)}. */
        public Builder accounts(String... values) {
            return set("accounts", List.of(values));
        }

        /** The user's public SSH keys, each as a line of authorized_keys. */
        public Builder sshKeys(List<String> value) {
            return set("sshKeys", value);
        }

        /** The same as {@link #sshKeys(List)}. */
        public Builder sshKeys(String... values) {
            return set("sshKeys", List.of(values));
        }

        /** The user's home folder. Default: <code>/home/&lt;name&gt;</code> if /home is a shared mount, and otherwise <code>home/&lt;name&gt;</code> on the first shared mount. */
        public Builder home(String value) {
            return set("home", value);
        }
    }
}
