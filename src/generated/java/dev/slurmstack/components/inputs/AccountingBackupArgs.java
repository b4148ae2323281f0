// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class AccountingBackupArgs extends Arguments {
    private AccountingBackupArgs(Builder builder) {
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

        public AccountingBackupArgs build() {
            return new AccountingBackupArgs(this);
        }

        /** How many days each backup is kept. RDS keeps one for at most 35. Default: <code>35</code>. */
        public Builder keepDays(int value) {
            return set("keepDays", value);
        }

        /** The PersistentVolumeClaim in <code>existing.namespace</code> to which MariaDB writes its dumps on an existing cluster. It is never created or deleted. */
        public Builder claim(String value) {
            return set("claim", value);
        }

        /** The PersistentVolumeClaim in <code>existing.namespace</code> to which MariaDB writes its dumps on an existing cluster. It is never created or deleted. */
        public Builder claim(Output<String> value) {
            return set("claim", value);
        }
    }
}
