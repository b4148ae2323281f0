package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.aws.iam.RolePolicyArgs;
import com.pulumi.aws.iam.RolePolicyAttachmentArgs;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.S3Place;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** IAM roles. */
public record Iam(String region) {
    private static final int LONGEST_PREFIX = 38;
    private static final int LONGEST_POLICY = 10_240;

    String arn(String rest) {
        return "arn:" + (region.startsWith("cn-") ? "aws-cn" : region.startsWith("us-gov-") ? "aws-us-gov" : "aws")
                + ":" + rest;
    }

    /** The role's ARN, which is known only once its policies are attached, so that whatever uses it waits for them. */
    public String role(Scope scope, String suffix, String service, String... policies) {
        Declared role = scope.resource(suffix, trusting(service).build());
        return Stream.of(policies)
                .map(policy -> scope.resource(
                        suffix + "-" + policy.substring(policy.lastIndexOf('/') + 1),
                        RolePolicyAttachmentArgs.builder()
                                .role(role.output("name"))
                                .policyArn(arn("iam::aws:policy/" + policy))
                                .build()))
                .map(Declared::done)
                .collect(joining("", role.output("arn"), ""));
    }

    /** The same for EKS Pod Identity, with a policy of our own. */
    String roleForPods(Scope scope, ObjectNode... statements) {
        Declared role = scope.resource("", trusting("pods.eks").build());
        return role.output("arn") + allow(scope, "", role, List.of(statements));
    }

    /** The same, with policies that exist too. AWS ends its name, since Pulumi's own could be too long for IAM. */
    public String podRole(Scope scope, String suffix, List<ObjectNode> statements, List<String> policies) {
        Declared role = scope.resource(
                suffix,
                trusting("pods.eks").namePrefix(prefix(scope.name(suffix))).build());
        return policies.stream()
                .distinct()
                .map(policy -> scope.resource(
                                suffix + "-"
                                        + Late.replace(policy, argument -> argument)
                                                .replaceFirst(".*?::", "")
                                                .replace(':', '-'),
                                RolePolicyAttachmentArgs.builder()
                                        .role(role.output("name"))
                                        .policyArn(policy)
                                        .build())
                        .done())
                .collect(joining(
                        "", role.output("arn"), statements.isEmpty() ? "" : allow(scope, suffix, role, statements)));
    }

    /** The role with which AWS Backup reads a file system. */
    public Declared backupRole(Scope scope, String suffix) {
        Declared role = scope.resource(
                suffix,
                trusting("backup").namePrefix(prefix(scope.name(suffix))).build());
        scope.resource(
                suffix,
                RolePolicyAttachmentArgs.builder()
                        .role(role.output("name"))
                        .policyArn(arn("iam::aws:policy/service-role/AWSBackupServiceRolePolicyForBackup"))
                        .build());
        return role;
    }

    private static String prefix(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_PREFIX - 1)) + "-";
    }

    /** Statements that name these places and no other. Writing includes reading. */
    public List<ObjectNode> forS3(List<S3Place> read, List<S3Place> write) {
        List<S3Place> all =
                Stream.concat(read.stream(), write.stream()).distinct().toList();
        List<ObjectNode> statements = new ArrayList<>();
        allowOn(statements, all.stream().map(S3Place::bucket), "s3:GetBucketLocation");
        allowOn(
                statements,
                all.stream().filter(place -> place.folder().isEmpty()).map(S3Place::bucket),
                "s3:ListBucket");
        all.stream()
                .filter(place -> !place.folder().isEmpty())
                .forEach(place -> statements.add(obj(
                        "Effect",
                        "Allow",
                        "Action",
                        arr("s3:ListBucket"),
                        "Resource",
                        arr(arn("s3:::" + place.bucket())),
                        "Condition",
                        obj("StringLike", obj("s3:prefix", place.folder() + "*")))));
        allowOn(statements, objects(all), "s3:GetObject");
        allowOn(
                statements,
                objects(write),
                "s3:PutObject",
                "s3:DeleteObject",
                "s3:AbortMultipartUpload",
                "s3:ListMultipartUploadParts");
        return statements;
    }

    private static Stream<String> objects(List<S3Place> places) {
        return places.stream().map(place -> place.bucket() + "/" + place.folder() + "*");
    }

    private void allowOn(List<ObjectNode> statements, Stream<String> names, String... actions) {
        List<String> resources =
                names.distinct().map(name -> arn("s3:::" + name)).toList();
        if (!resources.isEmpty()) {
            statements.add(obj("Effect", "Allow", "Action", List.of(actions), "Resource", resources));
        }
    }

    /** Whether IAM takes them as one role's own policy. */
    public static boolean fit(List<ObjectNode> statements) {
        return Late.replace(document(statements), name -> "x".repeat(63)).length() <= LONGEST_POLICY;
    }

    private static String document(List<ObjectNode> statements) {
        return obj("Version", "2012-10-17", "Statement", statements).toString();
    }

    private static String allow(Scope scope, String suffix, Declared role, List<ObjectNode> statements) {
        return scope.resource(
                        suffix,
                        RolePolicyArgs.builder()
                                .role(role.output("name"))
                                .policy(document(statements))
                                .build())
                .done();
    }

    private static com.pulumi.aws.iam.RoleArgs.Builder trusting(String service) {
        ObjectNode statement = obj(
                "Effect",
                "Allow",
                "Principal",
                obj("Service", service + ".amazonaws.com"),
                "Action",
                arr("sts:AssumeRole", Json.when(service.startsWith("pods."), "sts:TagSession")));
        return com.pulumi.aws.iam.RoleArgs.builder().assumeRolePolicy(document(List.of(statement)));
    }
}
