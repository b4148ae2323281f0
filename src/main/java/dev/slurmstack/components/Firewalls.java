package dev.slurmstack.components;

import com.pulumi.aws.ec2.SecurityGroup;
import com.pulumi.aws.ec2.SecurityGroupArgs;
import com.pulumi.aws.ec2.inputs.SecurityGroupIngressArgs;
import com.pulumi.core.Output;
import java.util.Arrays;
import java.util.List;

/** Security groups for the services that a cluster's nodes use. */
final class Firewalls {
    /** A range of TCP ports. */
    record Ports(int from, int to) {}

    private Firewalls() {}

    /** The id of a group that lets in the cluster's nodes, and its own members, on these ports alone. */
    static Output<String> openToNodes(Component owner, String name, EksCluster cluster, Ports... ports) {
        List<SecurityGroupIngressArgs> rules = Arrays.stream(ports)
                .map(range -> SecurityGroupIngressArgs.builder()
                        .protocol("tcp")
                        .fromPort(range.from())
                        .toPort(range.to())
                        .self(true)
                        .securityGroups(cluster.securityGroupId().applyValue(List::of))
                        .build())
                .toList();
        return new SecurityGroup(
                        name,
                        SecurityGroupArgs.builder()
                                .vpcId(cluster.vpcId())
                                .description(
                                        "From the nodes of " + cluster.plan().clusterName())
                                .ingress(rules)
                                .build(),
                        owner.child().provider(cluster.aws()).build())
                .id();
    }
}
