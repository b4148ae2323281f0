package dev.slurmstack.eks;

import dev.slurmstack.data.Late;

/**
 * A bucket, or a folder in one.
 *
 * @param folder empty, or with a slash at its end, so that {@code team} does not cover {@code team-b}
 */
public record S3Place(String bucket, String folder) {
    public static S3Place parse(String text) {
        String[] parts = Late.in(text)
                ? new String[] {text}
                : text.replaceFirst("^s3://", "").replaceFirst("/+$", "").split("/+", 2);
        return new S3Place(parts[0], parts.length == 1 ? "" : parts[1] + "/");
    }

    public boolean covers(S3Place other) {
        return bucket.equals(other.bucket) && other.folder.startsWith(folder);
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + folder;
    }
}
