package dev.slurmstack.feature.scaling;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.ChartImages;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.NodeRights;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.List;

/** Cluster Autoscaler on EKS. It is given its groups by name, with their limits, and so touches no other. */
record NodeAutoscaler(Site site) {
    static final Resources REQUESTS = Resources.of(100, 384);

    private static final List<String> READS = List.of(
            "autoscaling:DescribeAutoScalingGroups",
            "autoscaling:DescribeAutoScalingInstances",
            "autoscaling:DescribeLaunchConfigurations",
            "autoscaling:DescribeScalingActivities",
            "ec2:DescribeImages",
            "ec2:DescribeInstanceTypes",
            "ec2:DescribeLaunchTemplateVersions",
            "ec2:GetInstanceTypesFromInstanceRequirements",
            "eks:DescribeNodegroup");
    private static final List<String> CHANGES =
            List.of("autoscaling:SetDesiredCapacity", "autoscaling:TerminateInstanceInAutoScalingGroup");

    static boolean isNeeded(Site site) {
        return site.spec().eks().isPresent() && !ScalingFeature.scaling(site).isEmpty();
    }

    void declare(Scope scope) {
        EksSpec eks = site.spec().eks().orElseThrow();
        NodeRights.declare(scope, site, Names.SYSTEM_NAMESPACE, List.of(StackSpec.AUTOSCALER), READS, CHANGES);
        List<ObjectNode> groups = ScalingFeature.scaling(site).stream()
                .map(pool -> obj(
                        "name", scope.imported(Exports.SCALING_GROUP + pool.name()),
                        "minSize", pool.nodes().least(),
                        "maxSize", pool.nodes().size()))
                .toList();
        ObjectNode arguments = obj(
                // A worker's controller is a custom one, so a node that has a worker is never removed.
                "skip-nodes-with-custom-controller-pods",
                true,
                // Its worker has been idle for long enough. But a new node is empty too, until its device plugins run.
                "scale-down-unneeded-time",
                "4m",
                "scale-down-delay-after-add",
                "2m",
                "scale-down-delay-type-local",
                true,
                "ignore-daemonsets-utilization",
                true,
                "v",
                2);
        ObjectNode values = obj(
                "fullnameOverride",
                StackSpec.AUTOSCALER,
                "awsRegion",
                eks.region(),
                "autoscalingGroups",
                groups,
                "extraArgs",
                arguments,
                "extraEnv",
                obj(
                        "AWS_CONTAINER_CREDENTIALS_FULL_URI",
                        NodeRights.AGENT,
                        "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
                        NodeRights.TOKEN_FILE),
                "extraVolumes",
                arr(NodeRights.TOKEN),
                "extraVolumeMounts",
                arr(NodeRights.TOKEN_MOUNT),
                "image",
                ChartImages.inParts(Pins.autoscalerImage(eks.version())),
                "resources",
                REQUESTS.asRequests());
        site.installInSystem(
                scope.then(),
                StackSpec.AUTOSCALER,
                Pins.AUTOSCALER,
                Json.merge(site.placement().toJson(), values));
    }
}
