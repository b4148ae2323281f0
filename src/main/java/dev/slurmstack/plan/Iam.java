package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.aws.iam.RolePolicyArgs;
import com.pulumi.aws.iam.RolePolicyAttachmentArgs;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import java.util.List;
import java.util.stream.Stream;

/** IAM roles. */
record Iam(String region) {
    String arn(String rest) {
        return "arn:" + (region.startsWith("cn-") ? "aws-cn" : region.startsWith("us-gov-") ? "aws-us-gov" : "aws")
                + ":" + rest;
    }

    /** The role's ARN, which is known only once its policies are attached, so that whatever uses it waits for them. */
    String role(Scope scope, String suffix, String service, String... policies) {
        Declared role = bare(scope, suffix, service);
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
        Declared role = bare(scope, "", "pods.eks");
        String policy =
                obj("Version", "2012-10-17", "Statement", List.of(statements)).toString();
        return role.output("arn")
                + scope.resource(
                                "",
                                RolePolicyArgs.builder()
                                        .role(role.output("name"))
                                        .policy(policy)
                                        .build())
                        .done();
    }

    private static Declared bare(Scope scope, String suffix, String service) {
        ObjectNode statement = obj(
                "Effect", "Allow",
                "Principal", obj("Service", service + ".amazonaws.com"),
                "Action", arr("sts:AssumeRole", Json.when(service.startsWith("pods."), "sts:TagSession")));
        return scope.resource(
                suffix,
                com.pulumi.aws.iam.RoleArgs.builder()
                        .assumeRolePolicy(obj("Version", "2012-10-17", "Statement", arr(statement))
                                .toString())
                        .build());
    }
}
