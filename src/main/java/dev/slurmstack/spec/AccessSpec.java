package dev.slurmstack.spec;

import java.util.List;

/** What an IAM role of the pods' own may do. Everyone who works in those pods can use it. */
public record AccessSpec(
        @Key(value = "The S3 buckets that the role may use.", orElse = "{}")
        S3 s3,

        @Key(value = "The ARNs of at most 10 IAM policies to attach to the role.", form = Form.POLICY, late = true)
        List<String> policies) {
    /** Each item is a bucket, or a bucket and a folder in it. */
    public record S3(
            @Key(
                    value = "The buckets that may be listed and read, each as `bucket` or `bucket/folder`.",
                    form = Form.BUCKET,
                    late = true)
            List<String> read,

            @Key(
                    value = "The buckets in which objects may also be written and deleted.",
                    form = Form.BUCKET,
                    late = true)
            List<String> write) {}
}
