// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class StorageArgs extends Arguments {
    private StorageArgs(Builder builder) {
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

        public StorageArgs build() {
            return new StorageArgs(this);
        }

        /** An encrypted EFS file system. Give this, <code>fsxLustre</code> or <code>s3</code>. */
        public Builder efs(StorageEfsArgs value) {
            return set("efs", value);
        }

        /** An encrypted, persistent FSx for Lustre file system. */
        public Builder fsxLustre(StorageLustreArgs value) {
            return set("fsxLustre", value);
        }

        /** A bucket that exists, through Mountpoint. A file there can be read or written whole, and not edited or renamed. */
        public Builder s3(StorageBucketArgs value) {
            return set("s3", value);
        }

        /** Where it is mounted. Required. */
        public Builder mountPath(String value) {
            return set("mountPath", value);
        }

        /** A daily backup by AWS Backup, and a last copy when it is deleted. */
        public Builder backup(StorageBackupArgs value) {
            return set("backup", value);
        }
    }
}
