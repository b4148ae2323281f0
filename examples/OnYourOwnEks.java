package examples;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.aws.Provider;
import com.pulumi.aws.ProviderArgs;
import com.pulumi.aws.ec2.Subnet;
import com.pulumi.aws.ec2.SubnetArgs;
import com.pulumi.aws.eks.Cluster;
import com.pulumi.aws.eks.ClusterArgs;
import com.pulumi.aws.eks.inputs.ClusterVpcConfigArgs;
import com.pulumi.aws.iam.Role;
import com.pulumi.aws.iam.RoleArgs;
import com.pulumi.aws.iam.RolePolicyAttachment;
import com.pulumi.aws.iam.RolePolicyAttachmentArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import dev.slurmstack.components.Stack;
import dev.slurmstack.components.StackArgs;
import dev.slurmstack.components.inputs.EksArgs;
import dev.slurmstack.components.inputs.EksControlPlaneArgs;
import dev.slurmstack.components.inputs.EksVpcArgs;
import dev.slurmstack.components.inputs.PoolArgs;
import dev.slurmstack.components.inputs.PoolRole;

/** Slurm on a control plane and on subnets that this program makes with plain pulumi-aws, under its own provider. */
public final class OnYourOwnEks {
    private static final String TRUST = """
            {"Version": "2012-10-17", "Statement": [
              {"Effect": "Allow", "Principal": {"Service": "eks.amazonaws.com"}, "Action": "sts:AssumeRole"}]}""";

    private OnYourOwnEks() {}

    public static void main(String[] arguments) {
        Pulumi.run(OnYourOwnEks::program);
    }

    public static void program(Context context) {
        // A placeholder for a VPC of 10.0.0.0/16 whose main route table leads to a NAT gateway.
        String vpc = "vpc-0123456789abcdef0";
        var aws =
                new Provider("mine", ProviderArgs.builder().region("us-east-1").build());
        var mine = CustomResourceOptions.builder().provider(aws).build();
        var a = new Subnet(
                "a",
                SubnetArgs.builder()
                        .vpcId(vpc)
                        .availabilityZone("us-east-1a")
                        .cidrBlock("10.0.64.0/19")
                        .build(),
                mine);
        var b = new Subnet(
                "b",
                SubnetArgs.builder()
                        .vpcId(vpc)
                        .availabilityZone("us-east-1b")
                        .cidrBlock("10.0.96.0/19")
                        .build(),
                mine);
        var role = new Role("eks", RoleArgs.builder().assumeRolePolicy(TRUST).build(), mine);
        var policy = new RolePolicyAttachment(
                "eks",
                RolePolicyAttachmentArgs.builder()
                        .role(role.name())
                        .policyArn("arn:aws:iam::aws:policy/AmazonEKSClusterPolicy")
                        .build(),
                mine);
        var eks = new Cluster(
                "mine",
                ClusterArgs.builder()
                        .version("1.35")
                        .roleArn(role.arn())
                        .vpcConfig(ClusterVpcConfigArgs.builder()
                                .subnetIds(Output.all(a.id(), b.id()))
                                .build())
                        .build(),
                CustomResourceOptions.builder().provider(aws).dependsOn(policy).build());

        var slurm = new Stack(
                "lab",
                StackArgs.builder()
                        .eks(EksArgs.builder()
                                .region("us-east-1")
                                .version("1.35")
                                .vpc(EksVpcArgs.builder()
                                        .id(a.vpcId())
                                        .subnets("us-east-1a", a.id())
                                        .subnets("us-east-1b", b.id())
                                        .build())
                                .controlPlane(EksControlPlaneArgs.builder()
                                        .name(eks.name())
                                        .endpoint(eks.endpoint())
                                        .certificateAuthority(eks.certificateAuthority()
                                                .applyValue(authority ->
                                                        authority.data().orElseThrow()))
                                        .securityGroupId(eks.vpcConfig()
                                                .applyValue(network -> network.clusterSecurityGroupId()
                                                        .orElseThrow()))
                                        .build())
                                .build())
                        .pools(
                                "system",
                                PoolArgs.builder()
                                        .role(PoolRole.SYSTEM)
                                        .instanceType("m7i.xlarge")
                                        .size(2)
                                        .build())
                        .pools(
                                "cpu",
                                PoolArgs.builder()
                                        .instanceType("c7i.4xlarge")
                                        .size(2)
                                        .build())
                        .build(),
                ComponentResourceOptions.builder().providers(aws).build());

        context.export("kubeconfig", slurm.cluster().kubeconfig());
        context.export("loginCommand", slurm.loginCommand());
    }
}
