package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.aws.ec2.EipArgs;
import com.pulumi.aws.ec2.InternetGatewayArgs;
import com.pulumi.aws.ec2.NatGatewayArgs;
import com.pulumi.aws.ec2.RouteArgs;
import com.pulumi.aws.ec2.RouteTableArgs;
import com.pulumi.aws.ec2.RouteTableAssociationArgs;
import com.pulumi.aws.ec2.SubnetArgs;
import com.pulumi.aws.ec2.VpcArgs;
import com.pulumi.aws.ec2.VpcEndpointArgs;
import com.pulumi.aws.ec2.VpcIpv4CidrBlockAssociationArgs;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.spec.EksSpec;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A VPC with a private subnet in each zone that is used, which reach the internet through one NAT gateway. A subnet's
 * range follows from its zone's letter alone, so no change to the pools ever moves one.
 */
public record NetworkPlan(Site site, EksSpec spec) {
    private static final int EIGHTHS = 3;
    private static final int PUBLIC_EIGHTH = 7;

    /** @param name its zone, or for a pool's own the pool */
    private record Slice(String name, String zone, Cidr range) {}

    public SortedSet<String> zones() {
        SortedSet<String> zones = new TreeSet<>(spec.zones());
        site.pools().forEach(pool -> zones.addAll(pool.nodes().zones()));
        zones.addAll(Needs.of(site).zones());
        return zones;
    }

    static String subnetOf(String pool) {
        return "pool-" + pool;
    }

    public static List<String> subnetIds(Scope scope, List<String> names) {
        return names.stream().map(name -> scope.imported(Exports.SUBNET + name)).toList();
    }

    void declare(Scope cluster) {
        spec.vpc()
                .ifPresentOrElse(
                        theirs -> {
                            cluster.export(Exports.VPC, theirs.id());
                            theirs.subnets().forEach((zone, id) -> cluster.export(Exports.SUBNET + zone, id));
                        },
                        () -> declareOurs(cluster.component("Network", "network", obj())));
    }

    private void declareOurs(Scope scope) {
        String vpc = scope.resource(
                        "",
                        VpcArgs.builder()
                                .cidrBlock(spec.cidr().toString())
                                .enableDnsHostnames(true)
                                .enableDnsSupport(true)
                                .tags(Map.of("Name", scope.name("")))
                                .build())
                .id();
        scope.export(Exports.VPC, vpc);
        Declared gateway =
                scope.resource("", InternetGatewayArgs.builder().vpcId(vpc).build());
        // They hold only the NAT gateway and any load balancer.
        SortedMap<String, String> outer = subnets(
                scope,
                "public",
                slices(spec.zones(), spec.cidr().part(EIGHTHS, PUBLIC_EIGHTH)),
                "elb",
                RouteArgs.builder().gatewayId(gateway.id()));
        Declared address = scope.after(gateway.done())
                .resource("", EipArgs.builder().domain("vpc").build());
        Declared nat = scope.resource(
                "",
                NatGatewayArgs.builder()
                        .allocationId(address.id())
                        .subnetId(outer.get(outer.firstKey()))
                        .build());
        Stream<Slice> ofPools = site.pools().stream()
                .flatMap(pool -> pool.spec().subnet().stream()
                        .map(range -> new Slice(
                                subnetOf(pool.name()), pool.nodes().zones().get(0), range)));
        subnets(
                        scope,
                        "private",
                        Stream.concat(slices(zones(), spec.cidr()), ofPools),
                        "internal-elb",
                        RouteArgs.builder().natGatewayId(nat.id()))
                .forEach((name, id) -> scope.export(Exports.SUBNET + name, id));
        // It is free, and the NAT gateway bills each gigabyte.
        if (spec.s3Endpoint()) {
            scope.resource(
                    "s3",
                    VpcEndpointArgs.builder()
                            .vpcId(vpc)
                            .vpcEndpointType("Gateway")
                            .serviceName("com.amazonaws." + spec.region() + ".s3")
                            .routeTableIds(scope.imported(Exports.ROUTE_TABLE + "private"))
                            .build());
        }
    }

    private static Stream<Slice> slices(Collection<String> zones, Cidr whole) {
        return zones.stream()
                .map(zone -> new Slice(zone, zone, whole.part(EIGHTHS, zone.charAt(zone.length() - 1) - 'a')));
    }

    /** Each id is known only once its subnet has a way out: a node that starts before that never joins. */
    private SortedMap<String, String> subnets(
            Scope scope, String kind, Stream<Slice> slices, String role, RouteArgs.Builder wayOut) {
        String vpc = scope.imported(Exports.VPC);
        Declared table =
                scope.resource(kind, RouteTableArgs.builder().vpcId(vpc).build());
        scope.export(Exports.ROUTE_TABLE + kind, table.id());
        Declared route = scope.resource(
                kind,
                wayOut.routeTableId(table.id())
                        .destinationCidrBlock("0.0.0.0/0")
                        .build());
        SortedMap<String, String> ids = new TreeMap<>();
        slices.forEach(slice -> {
            String suffix = kind + "-" + slice.name();
            SubnetArgs.Builder args = SubnetArgs.builder()
                    .availabilityZone(slice.zone())
                    .cidrBlock(slice.range().toString());
            // A pool's own subnet first adds its range to the VPC. Load balancers keep to the zones' subnets.
            if (spec.cidr().contains(slice.range())) {
                args.vpcId(vpc).tags(Map.of("Name", scope.name(suffix), "kubernetes.io/role/" + role, "1"));
            } else {
                var added = VpcIpv4CidrBlockAssociationArgs.builder()
                        .vpcId(vpc)
                        .cidrBlock(slice.range().toString());
                args.vpcId(scope.resource(suffix, added.build()).output("vpcId"))
                        .tags(Map.of("Name", scope.name(suffix)));
            }
            Declared subnet = scope.resource(suffix, args.build());
            Declared routed = scope.after(route.done())
                    .resource(
                            suffix,
                            RouteTableAssociationArgs.builder()
                                    .subnetId(subnet.id())
                                    .routeTableId(table.id())
                                    .build());
            ids.put(slice.name(), subnet.id() + routed.done());
        });
        return ids;
    }
}
