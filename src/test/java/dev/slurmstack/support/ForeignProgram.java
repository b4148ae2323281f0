package dev.slurmstack.support;

import com.pulumi.Pulumi;
import com.pulumi.aws.eks.Cluster;
import com.pulumi.aws.eks.ClusterArgs;
import com.pulumi.aws.eks.NodeGroup;
import com.pulumi.aws.eks.NodeGroupArgs;
import com.pulumi.aws.eks.inputs.ClusterVpcConfigArgs;
import com.pulumi.aws.eks.inputs.NodeGroupScalingConfigArgs;
import com.pulumi.aws.eks.inputs.NodeGroupTaintArgs;
import com.pulumi.kubernetes.Provider;
import com.pulumi.kubernetes.ProviderArgs;
import com.pulumi.kubernetes.apps.v1.Deployment;
import com.pulumi.kubernetes.apps.v1.DeploymentArgs;
import com.pulumi.kubernetes.apps.v1.inputs.DeploymentSpecArgs;
import com.pulumi.kubernetes.core.v1.inputs.ContainerArgs;
import com.pulumi.kubernetes.core.v1.inputs.PodSpecArgs;
import com.pulumi.kubernetes.core.v1.inputs.PodTemplateSpecArgs;
import com.pulumi.kubernetes.meta.v1.inputs.LabelSelectorArgs;
import com.pulumi.kubernetes.meta.v1.inputs.ObjectMetaArgs;
import com.pulumi.resources.CustomResourceOptions;
import java.util.Map;

/** A program that uses nothing of ours. Its only nodes are tainted, and its Deployment has no toleration. */
public final class ForeignProgram {
    private ForeignProgram() {}

    public static void main(String[] arguments) {
        Pulumi.run(context -> {
            var cluster = new Cluster(
                    "theirs",
                    ClusterArgs.builder()
                            .roleArn("arn:role")
                            .vpcConfig(ClusterVpcConfigArgs.builder()
                                    .subnetIds("subnet-1")
                                    .build())
                            .build());
            new NodeGroup(
                    "training",
                    NodeGroupArgs.builder()
                            .clusterName(cluster.name())
                            .nodeRoleArn("arn:role")
                            .subnetIds("subnet-1")
                            .instanceTypes("g5.xlarge")
                            .amiType("AL2023_x86_64_STANDARD")
                            .scalingConfig(NodeGroupScalingConfigArgs.builder()
                                    .minSize(0)
                                    .desiredSize(2)
                                    .maxSize(2)
                                    .build())
                            .taints(NodeGroupTaintArgs.builder()
                                    .key("dedicated")
                                    .value("training")
                                    .effect("NO_SCHEDULE")
                                    .build())
                            .build());
            var provider = new Provider(
                    "theirs",
                    ProviderArgs.builder().kubeconfig(cluster.endpoint()).build());
            Map<String, String> labels = Map.of("app", "web");
            PodTemplateSpecArgs pod = PodTemplateSpecArgs.builder()
                    .metadata(ObjectMetaArgs.builder().labels(labels).build())
                    .spec(PodSpecArgs.builder()
                            .containers(ContainerArgs.builder()
                                    .name("web")
                                    .image("nginx:1.27.0")
                                    .build())
                            .build())
                    .build();
            new Deployment(
                    "web",
                    DeploymentArgs.builder()
                            .spec(DeploymentSpecArgs.builder()
                                    .selector(LabelSelectorArgs.builder()
                                            .matchLabels(labels)
                                            .build())
                                    .template(pod)
                                    .build())
                            .build(),
                    CustomResourceOptions.builder().provider(provider).build());
        });
    }
}
