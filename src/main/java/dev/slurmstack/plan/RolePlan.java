package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import java.util.Arrays;
import java.util.List;

/** An IAM role: who may assume it, and the managed policies that it holds. */
public record RolePlan(ObjectNode trustPolicy, List<String> policyArns) {
    static RolePlan ofControlPlane(String region) {
        return of(region, "eks.amazonaws.com", "AmazonEKSClusterPolicy");
    }

    /** Not the CNI's policy: pods on the host's network can reach the node's role. */
    static RolePlan ofNodes(String region) {
        return of(region, "ec2.amazonaws.com", "AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly");
    }

    static RolePlan ofPods(String region, String policy) {
        return of(region, "pods.eks.amazonaws.com", policy);
    }

    static String partitionOf(String region) {
        return region.startsWith("cn-") ? "aws-cn" : region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
    }

    private static RolePlan of(String region, String service, String... policies) {
        ObjectNode statement = obj(
                "Effect", "Allow",
                "Principal", obj("Service", service),
                "Action", arr("sts:AssumeRole", Json.when(service.startsWith("pods."), "sts:TagSession")));
        return new RolePlan(
                obj("Version", "2012-10-17", "Statement", arr(statement)),
                Arrays.stream(policies)
                        .map(policy -> "arn:" + partitionOf(region) + ":iam::aws:policy/" + policy)
                        .toList());
    }
}
