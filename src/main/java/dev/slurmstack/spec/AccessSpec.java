package dev.slurmstack.spec;

import java.util.List;

/** What an IAM role of the pods' own may do. Everyone who works in those pods can use it. */
public record AccessSpec(
        @Key(value = "Buckets in S3.", orElse = "{}") S3 s3,

        @Key(value = "The ARNs of IAM policies to attach, at most 10.", form = Form.POLICY, late = true)
        List<String> policies) {
    /** Each item is a bucket, or a bucket and a folder in it. */
    public record S3(
            @Key(
                    value = "Those that may be listed and read, as `bucket` or `bucket/folder`.",
                    form = Form.BUCKET,
                    late = true)
            List<String> read,

            @Key(value = "Those that may also be written to and deleted from.", form = Form.BUCKET, late = true)
            List<String> write) {}
}
