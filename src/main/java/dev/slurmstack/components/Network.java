package dev.slurmstack.components;

import com.pulumi.aws.ec2.Eip;
import com.pulumi.aws.ec2.EipArgs;
import com.pulumi.aws.ec2.InternetGateway;
import com.pulumi.aws.ec2.InternetGatewayArgs;
import com.pulumi.aws.ec2.NatGateway;
import com.pulumi.aws.ec2.NatGatewayArgs;
import com.pulumi.aws.ec2.Route;
import com.pulumi.aws.ec2.RouteArgs;
import com.pulumi.aws.ec2.RouteTable;
import com.pulumi.aws.ec2.RouteTableArgs;
import com.pulumi.aws.ec2.RouteTableAssociation;
import com.pulumi.aws.ec2.RouteTableAssociationArgs;
import com.pulumi.aws.ec2.Subnet;
import com.pulumi.aws.ec2.SubnetArgs;
import com.pulumi.aws.ec2.Vpc;
import com.pulumi.aws.ec2.VpcArgs;
import com.pulumi.aws.ec2.VpcIpv4CidrBlockAssociation;
import com.pulumi.aws.ec2.VpcIpv4CidrBlockAssociationArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.plan.NetworkPlan;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A VPC whose private subnets reach the internet through one NAT gateway. */
final class Network extends Component {
    private static final String EVERYWHERE = "0.0.0.0/0";

    private final Cidr cidr;
    private final Vpc vpc;
    private final SortedMap<String, Output<String>> privateSubnets;

    Network(String name, NetworkPlan plan, ComponentResourceOptions options) {
        super("Network", name, options);
        cidr = plan.cidr();
        vpc = new Vpc(
                name,
                VpcArgs.builder()
                        .cidrBlock(plan.cidr().toString())
                        .enableDnsHostnames(true)
                        .enableDnsSupport(true)
                        .tags(Map.of("Name", name))
                        .build(),
                child().build());
        var gateway = new InternetGateway(
                name, InternetGatewayArgs.builder().vpcId(vpc.id()).build(), child().build());
        var publicSubnets = subnets(
                "public",
                plan.publicSubnets(),
                "kubernetes.io/role/elb",
                RouteArgs.builder().gatewayId(gateway.id()));
        var address = new Eip(
                name,
                EipArgs.builder().domain("vpc").build(),
                child().dependsOn(gateway).build());
        var nat = new NatGateway(
                name,
                NatGatewayArgs.builder()
                        .allocationId(address.id())
                        .subnetId(publicSubnets.get(publicSubnets.firstKey()))
                        .build(),
                child().build());
        privateSubnets = subnets(
                "private",
                plan.privateSubnets(),
                "kubernetes.io/role/internal-elb",
                RouteArgs.builder().natGatewayId(nat.id()));
        finish();
    }

    /** Each id is known only once its subnet has a way out: a node that starts before that never joins. */
    private SortedMap<String, Output<String>> subnets(
            String kind, Map<String, NetworkPlan.Subnet> planned, String roleTag, RouteArgs.Builder wayOut) {
        var table = new RouteTable(
                childName(kind), RouteTableArgs.builder().vpcId(vpc.id()).build(), child().build());
        var route = new Route(
                childName(kind),
                wayOut.routeTableId(table.id()).destinationCidrBlock(EVERYWHERE).build(),
                child().build());
        SortedMap<String, Output<String>> ids = new TreeMap<>();
        planned.forEach((key, plan) -> {
            String name = childName(kind + "-" + key);
            boolean inVpc = cidr.contains(plan.range());
            // A pool's own subnet first adds its range to the VPC. Load balancers keep to the zones' subnets.
            Output<String> vpcId = inVpc
                    ? vpc.id()
                    : new VpcIpv4CidrBlockAssociation(
                                    name,
                                    VpcIpv4CidrBlockAssociationArgs.builder()
                                            .vpcId(vpc.id())
                                            .cidrBlock(plan.range().toString())
                                            .build(),
                                    child().build())
                            .vpcId();
            var subnet = new Subnet(
                    name,
                    SubnetArgs.builder()
                            .vpcId(vpcId)
                            .availabilityZone(plan.zone())
                            .cidrBlock(plan.range().toString())
                            .tags(inVpc ? Map.of("Name", name, roleTag, "1") : Map.of("Name", name))
                            .build(),
                    child().build());
            var routed = new RouteTableAssociation(
                    name,
                    RouteTableAssociationArgs.builder()
                            .subnetId(subnet.id())
                            .routeTableId(table.id())
                            .build(),
                    child().dependsOn(route).build());
            ids.put(key, Output.all(subnet.id(), routed.id()).applyValue(both -> both.get(0)));
        });
        return ids;
    }

    Output<String> vpcId() {
        return vpc.id();
    }

    SortedMap<String, Output<String>> privateSubnets() {
        return privateSubnets;
    }
}
