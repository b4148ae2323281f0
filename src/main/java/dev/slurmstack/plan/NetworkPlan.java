package dev.slurmstack.plan;

import dev.slurmstack.eks.Cidr;
import dev.slurmstack.spec.EksSpec;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A VPC with a private subnet in each zone that is used.
 *
 * @param privateSubnets by name: a zone's is named after the zone, and a pool's own after the pool
 * @param publicSubnets they hold only the NAT gateway and any load balancer
 * @param existing the user's own VPC; nothing is then created, and there are no subnets here
 */
public record NetworkPlan(
        Cidr cidr,
        SortedMap<String, Subnet> privateSubnets,
        SortedMap<String, Subnet> publicSubnets,
        List<String> controlPlaneZones,
        SortedSet<String> zones,
        Optional<EksSpec.Vpc> existing) {
    private static final int EIGHTHS = 3;
    private static final int PUBLIC_EIGHTH = 7;

    public record Subnet(String zone, Cidr range) {}

    /** A subnet's range follows from its zone's letter alone, so no change to the pools ever moves one. */
    static NetworkPlan of(EksSpec spec, List<Pool> pools, List<FileSystemPlan> fileSystems) {
        SortedSet<String> zones = new TreeSet<>(spec.zones());
        pools.forEach(pool -> zones.addAll(pool.nodes().zones()));
        fileSystems.forEach(fileSystem -> zones.add(fileSystem.zone()));
        SortedMap<String, Subnet> privateSubnets = new TreeMap<>();
        SortedMap<String, Subnet> publicSubnets = new TreeMap<>();
        if (spec.vpc().isEmpty()) {
            zones.forEach(zone ->
                    privateSubnets.put(zone, new Subnet(zone, spec.cidr().part(EIGHTHS, slot(zone)))));
            spec.zones()
                    .forEach(zone -> publicSubnets.put(
                            zone,
                            new Subnet(
                                    zone,
                                    spec.cidr().part(EIGHTHS, PUBLIC_EIGHTH).part(EIGHTHS, slot(zone)))));
            pools.forEach(pool -> pool.spec()
                    .subnet()
                    .ifPresent(range -> privateSubnets.put(
                            subnetOf(pool.name()),
                            new Subnet(pool.nodes().zones().get(0), range))));
        }
        return new NetworkPlan(spec.cidr(), privateSubnets, publicSubnets, spec.zones(), zones, spec.vpc());
    }

    static String subnetOf(String pool) {
        return "pool-" + pool;
    }

    private static int slot(String zone) {
        return zone.charAt(zone.length() - 1) - 'a';
    }
}
