package dev.slurmstack.feature.storage;

import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.S3Place;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.Optional;

/** A file system or a bucket that login and workers share. */
public record StorageSpec(
        @Key("An encrypted EFS file system. Give this, `fsxLustre` or `s3`.")
        Optional<Efs> efs,

        @Key("An encrypted, persistent FSx for Lustre file system.")
        Optional<Lustre> fsxLustre,

        @Key(
                "A bucket that exists, through Mountpoint. A file there can be read or written whole, and not edited or renamed.")
        Optional<Bucket> s3,

        @Key(value = "Where it is mounted.", form = Form.PATH)
        String mountPath,

        @Key("A daily backup by AWS Backup, and a last copy when it is deleted.")
        Optional<Backup> backup) {
    public record Efs(
            @Key(value = "How throughput is paid for.", orElse = "elastic")
            Throughput throughput,

            @Key(
                    value =
                            "One that exists in `eks.vpc`, with a mount target in each zone. It is never changed or deleted.",
                    form = Form.FILE_SYSTEM,
                    late = true)
            Optional<String> id,

            @Key(
                    value = "One that exists: its security group, which is then opened to the nodes.",
                    form = Form.SECURITY_GROUP,
                    late = true)
            Optional<String> securityGroup) {}

    public record Lustre(
            @Key("1200Gi, or a multiple of 2400Gi. It can grow, and cannot shrink. Required without `id`.")
            Optional<Quantity> size,

            @Key(
                    value = "Its zone. Traffic from other zones is charged. Default: the first of `eks.zones`.",
                    form = Form.ZONE)
            Optional<String> zone,

            @Key(value = "MB/s for each TiB: 125, 250, 500 or 1000.", orElse = "250")
            int throughput,

            @Key(
                    "A bucket whose objects appear as its files. Unless that is `readOnly`, new, changed and deleted files reach the bucket too.")
            Optional<Bucket> s3,

            @Key(
                    value = "One that exists in `eks.vpc`. It is never changed or deleted.",
                    form = Form.FILE_SYSTEM,
                    late = true)
            Optional<String> id,

            @Key(value = "One that exists: its mount name, as the FSx console shows it.", form = Form.WORD, late = true)
            Optional<String> mountName,

            @Key(
                    value = "One that exists: its security group, which is then opened to the nodes.",
                    form = Form.SECURITY_GROUP,
                    late = true)
            Optional<String> securityGroup) {}

    public record Bucket(
            @Key(value = "The bucket, or `bucket/folder`. It is never deleted.", form = Form.BUCKET, late = true)
            String bucket,

            @Key("Nothing is written to the bucket.") boolean readOnly) {
        S3Place place() {
            return S3Place.parse(bucket);
        }
    }

    public record Backup(
            @Key(value = "How long each backup is kept.", orElse = "35", min = 1, max = 36_500)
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
