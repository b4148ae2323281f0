package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;

import com.pulumi.aws.ec2.SecurityGroupArgs;
import com.pulumi.aws.ec2.inputs.SecurityGroupEgressArgs;
import com.pulumi.aws.ec2.inputs.SecurityGroupIngressArgs;
import com.pulumi.aws.vpc.SecurityGroupIngressRuleArgs;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Cidr;
import java.util.List;

/** Security groups for a cluster's nodes, and for the services that they use. Each method that opens one gives its id. */
public record Firewalls(Site site, Scope scope, String suffix) {
    /** A range of TCP ports. */
    public record Ports(int from, int to) {}

    /** Lets in the cluster's nodes, and its own members, on these ports alone. */
    public String openToNodes(Ports ports) {
        return declare(fromNodes(List.of(ports)));
    }

    /** Lets in these ranges, on these ports alone. */
    String openTo(List<Cidr> ranges, Ports ports) {
        return declare(SecurityGroupArgs.builder()
                .description(
                        "From the networks that may reach slurm-" + site.spec().name())
                .ingress(SecurityGroupIngressArgs.builder()
                        .protocol("tcp")
                        .fromPort(ports.from())
                        .toPort(ports.to())
                        .cidrBlocks(ranges.stream().map(Cidr::toString).toList())
                        .build()));
    }

    /** For servers that also connect back to their clients. The id is known only once they can. */
    public String openBothWays(List<Ports> ports) {
        String nodes = scope.imported(Exports.SECURITY_GROUP);
        String id = declare(fromNodes(ports)
                .egress(ports.stream()
                        .map(range -> SecurityGroupEgressArgs.builder()
                                .protocol("tcp")
                                .fromPort(range.from())
                                .toPort(range.to())
                                .self(true)
                                .securityGroups(nodes)
                                .build())
                        .toList()));
        return id + admitToNodes(id, ports);
    }

    /** Adds rules to a group that is not ours. */
    public void admitNodes(String group, List<Ports> ports) {
        admit(scope.imported(Exports.SECURITY_GROUP), group, ports);
    }

    /** An empty text that is known once the group's members can reach the nodes. */
    public String admitToNodes(String group, List<Ports> ports) {
        return admit(group, scope.imported(Exports.SECURITY_GROUP), ports);
    }

    private String admit(String from, String to, List<Ports> ports) {
        return ports.stream()
                .map(range -> scope.resource(
                        suffix + "-" + range.from(),
                        SecurityGroupIngressRuleArgs.builder()
                                .securityGroupId(to)
                                .referencedSecurityGroupId(from)
                                .ipProtocol("tcp")
                                .fromPort(range.from())
                                .toPort(range.to())
                                .build()))
                .map(Declared::done)
                .collect(joining());
    }

    /** EFA's traffic is not IP, so only a rule that names the group itself, for every protocol, lets it pass. */
    public String openToItself() {
        return declare(SecurityGroupArgs.builder()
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

    private SecurityGroupArgs.Builder fromNodes(List<Ports> ports) {
        String nodes = scope.imported(Exports.SECURITY_GROUP);
        return SecurityGroupArgs.builder()
                .description("From the nodes of slurm-" + site.spec().name())
                .ingress(ports.stream()
                        .map(range -> SecurityGroupIngressArgs.builder()
                                .protocol("tcp")
                                .fromPort(range.from())
                                .toPort(range.to())
                                .self(true)
                                .securityGroups(nodes)
                                .build())
                        .toList());
    }

    private String declare(SecurityGroupArgs.Builder args) {
        // Pulumi names a group after the resource, and EC2 keeps such names for its ids.
        if (scope.name(suffix).startsWith("sg-")) {
            args.namePrefix("slurm-" + scope.name(suffix) + "-");
        }
        return scope.resource(suffix, args.vpcId(scope.imported(Exports.VPC)).build())
                .id();
    }
}
