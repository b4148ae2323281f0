// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.components.inputs.StorageBackupArgs;
import dev.slurmstack.components.inputs.StorageBucketArgs;
import dev.slurmstack.components.inputs.StorageEfsArgs;
import dev.slurmstack.components.inputs.StorageLustreArgs;

/** The arguments of {@link SharedStorage}. */
public final class SharedStorageArgs extends Arguments {
    private SharedStorageArgs(Builder builder) {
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

        public SharedStorageArgs build() {
            return new SharedStorageArgs(this);
        }

        /** The cluster. Required. */
        public Builder cluster(EksCluster value) {
            return set("cluster", value);
        }

        /** The name of its claim. Default: the component's name. */
        public Builder name(String value) {
            return set("name", value);
        }

        /** Makes this entry an encrypted EFS file system. Give one of <code>efs</code>, <code>fsxLustre</code> and <code>s3</code>. */
        public Builder efs(StorageEfsArgs value) {
            return set("efs", value);
        }

        /** Makes this entry an encrypted, persistent FSx for Lustre file system. */
        public Builder fsxLustre(StorageLustreArgs value) {
            return set("fsxLustre", value);
        }

        /** Makes this entry an existing S3 bucket, mounted through Mountpoint. A file there can be read or written whole, but not edited or renamed. */
        public Builder s3(StorageBucketArgs value) {
            return set("s3", value);
        }

        /** The path at which it is mounted. Required. */
        public Builder mountPath(String value) {
            return set("mountPath", value);
        }

        /** Backs the file system up every day with AWS Backup, and keeps a last copy when it is deleted. */
        public Builder backup(StorageBackupArgs value) {
            return set("backup", value);
        }
    }
}
