package dev.slurmstack.components;

import com.pulumi.aws.ec2.SecurityGroup;
import com.pulumi.aws.ec2.SecurityGroupArgs;
import com.pulumi.aws.ec2.inputs.SecurityGroupEgressArgs;
import com.pulumi.aws.ec2.inputs.SecurityGroupIngressArgs;
import com.pulumi.aws.vpc.SecurityGroupIngressRule;
import com.pulumi.aws.vpc.SecurityGroupIngressRuleArgs;
import com.pulumi.core.Output;
import java.util.List;
import java.util.stream.Stream;

/** Security groups for a cluster's nodes, and for the services that they use. Each method gives the group's id. */
final class Firewalls {
    /** A range of TCP ports. */
    record Ports(int from, int to) {}

    private Firewalls() {}

    /** Lets in the cluster's nodes, and its own members, on these ports alone. */
    static Output<String> openToNodes(Component owner, String name, EksCluster cluster, Ports ports) {
        return create(owner, name, cluster, fromNodes(cluster, List.of(ports)));
    }

    /** For servers that also connect back to their clients. The id is known only once they can. */
    static Output<String> openBothWays(Component owner, String name, EksCluster cluster, List<Ports> ports) {
        Output<String> id = create(
                owner,
                name,
                cluster,
                fromNodes(cluster, ports)
                        .egress(ports.stream()
                                .map(range -> SecurityGroupEgressArgs.builder()
                                        .protocol("tcp")
                                        .fromPort(range.from())
                                        .toPort(range.to())
                                        .self(true)
                                        .securityGroups(
                                                cluster.securityGroupId().applyValue(List::of))
                                        .build())
                                .toList()));
        Stream<Output<String>> rules = ports.stream()
                .map(range -> new SecurityGroupIngressRule(
                                name + "-" + range.from(),
                                SecurityGroupIngressRuleArgs.builder()
                                        .securityGroupId(cluster.securityGroupId())
                                        .referencedSecurityGroupId(id)
                                        .ipProtocol("tcp")
                                        .fromPort(range.from())
                                        .toPort(range.to())
                                        .build(),
                                owner.child().provider(cluster.aws()).build())
                        .id());
        return Output.all(Stream.concat(Stream.of(id), rules).toList()).applyValue(all -> all.get(0));
    }

    /** EFA's traffic is not IP, so only a rule that names the group itself, for every protocol, lets it pass. */
    static Output<String> openToItself(Component owner, String name, EksCluster cluster) {
        return create(
                owner,
                name,
                cluster,
                SecurityGroupArgs.builder()
                        .description("EFA between the nodes of one pool")
                        .ingress(SecurityGroupIngressArgs.builder()
                                .protocol("-1")
                                .fromPort(0)
                                .toPort(0)
                                .self(true)
                                .build())
                        .egress(SecurityGroupEgressArgs.builder()
                                .protocol("-1")
                                .fromPort(0)
                                .toPort(0)
                                .self(true)
                                .build()));
    }

    private static SecurityGroupArgs.Builder fromNodes(EksCluster cluster, List<Ports> ports) {
        return SecurityGroupArgs.builder()
                .description("From the nodes of " + cluster.plan().clusterName())
                .ingress(ports.stream()
                        .map(range -> SecurityGroupIngressArgs.builder()
                                .protocol("tcp")
                                .fromPort(range.from())
                                .toPort(range.to())
                                .self(true)
                                .securityGroups(cluster.securityGroupId().applyValue(List::of))
                                .build())
                        .toList());
    }

    private static Output<String> create(
            Component owner, String name, EksCluster cluster, SecurityGroupArgs.Builder args) {
        return new SecurityGroup(
                        name,
                        args.vpcId(cluster.vpcId()).build(),
                        owner.child().provider(cluster.aws()).build())
                .id();
    }
}
