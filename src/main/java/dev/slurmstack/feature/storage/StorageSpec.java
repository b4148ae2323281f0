package dev.slurmstack.feature.storage;

import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.S3Place;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.Optional;

/** A file system or a bucket that login and workers share. */
public record StorageSpec(
        @Key("Makes this entry an encrypted EFS file system. Give one of `efs`, `fsxLustre` and `s3`.")
        Optional<Efs> efs,

        @Key("Makes this entry an encrypted, persistent FSx for Lustre file system.")
        Optional<Lustre> fsxLustre,

        @Key(
                "Makes this entry an existing S3 bucket, mounted through Mountpoint. A file there can be read or written whole, but not edited or renamed.")
        Optional<Bucket> s3,

        @Key(value = "The path at which it is mounted.", form = Form.PATH)
        String mountPath,

        @Key("Backs the file system up every day with AWS Backup, and keeps a last copy when it is deleted.")
        Optional<Backup> backup) {
    public record Efs(
            @Key(value = "The throughput mode of EFS.", orElse = "elastic")
            Throughput throughput,

            @Key(
                    value =
                            "The id of an existing EFS file system to use in place of a new one. It must be in `eks.vpc` and have a mount target in each zone. It is never changed or deleted.",
                    form = Form.FILE_SYSTEM,
                    late = true)
            Optional<String> id,

            @Key(
                    value = "With `id`, the file system's security group. A rule is added to it that admits the nodes.",
                    form = Form.SECURITY_GROUP,
                    late = true)
            Optional<String> securityGroup) {}

    public record Lustre(
            @Key(
                    "The capacity, which is 1200Gi or a multiple of 2400Gi. It can grow but cannot shrink. It is required unless you give `id`.")
            Optional<Quantity> size,

            @Key(
                    value =
                            "The zone of the file system. AWS charges for traffic from other zones. Default: the first of `eks.zones`.",
                    form = Form.ZONE)
            Optional<String> zone,

            @Key(value = "The throughput in MB/s for each TiB of capacity: 125, 250, 500 or 1000.", orElse = "250")
            int throughput,

            @Key(
                    "Links a bucket, whose objects then appear as files. Unless the link is `readOnly`, creating, changing or deleting a file does the same in the bucket.")
            Optional<Bucket> s3,

            @Key(
                    value =
                            "The id of an existing Lustre file system to use in place of a new one. It must be in `eks.vpc`. It is never changed or deleted.",
                    form = Form.FILE_SYSTEM,
                    late = true)
            Optional<String> id,

            @Key(
                    value = "With `id`, the file system's mount name, as the FSx console shows it.",
                    form = Form.WORD,
                    late = true)
            Optional<String> mountName,

            @Key(
                    value = "With `id`, the file system's security group. A rule is added to it that admits the nodes.",
                    form = Form.SECURITY_GROUP,
                    late = true)
            Optional<String> securityGroup) {}

    public record Bucket(
            @Key(
                    value = "The name of the bucket, or `bucket/folder`. The bucket is never deleted.",
                    form = Form.BUCKET,
                    late = true)
            String bucket,

            @Key("Forbids writing to the bucket.") boolean readOnly) {
        S3Place place() {
            return S3Place.parse(bucket);
        }
    }

    public record Backup(
            @Key(value = "How many days each backup is kept.", orElse = "35", min = 1, max = 36_500)
            int keepDays) {}

    public enum Throughput {
        ELASTIC,
        BURSTING
    }

    /** Of a file system that is not ours. */
    Optional<String> id() {
        return efs.flatMap(Efs::id).or(() -> fsxLustre.flatMap(Lustre::id));
    }

    boolean isOurs() {
        return s3.isEmpty() && id().isEmpty();
    }

    Optional<Bucket> link() {
        return fsxLustre.flatMap(Lustre::s3);
    }

    Addon driver() {
        return efs.isPresent() ? Addon.EFS : s3.isPresent() ? Addon.S3 : Addon.FSX;
    }

    /** What a mount shows. Another one has other files. */
    String source() {
        return s3.map(bucket -> bucket.place().toString()).or(this::id).orElse(efs.isPresent() ? "efs" : "fsxLustre");
    }

    /** FSx takes no backup of a file system that is linked to a bucket. */
    boolean leavesACopy(boolean protect) {
        return isOurs() && link().isEmpty() && (protect || backup.isPresent());
    }
}
