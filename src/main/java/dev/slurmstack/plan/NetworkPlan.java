package dev.slurmstack.plan;

import dev.slurmstack.eks.Cidr;
import dev.slurmstack.spec.EksSpec;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A VPC with a private subnet in each zone that is used.
 *
 * @param publicSubnets they hold only the NAT gateway and any load balancer
 */
public record NetworkPlan(
        Cidr cidr,
        SortedMap<String, Cidr> privateSubnets,
        SortedMap<String, Cidr> publicSubnets,
        List<String> controlPlaneZones) {
    private static final int EIGHTHS = 3;
    private static final int PUBLIC_EIGHTH = 7;

    /** A subnet's range follows from its zone's letter alone, so no change to the pools ever moves one. */
    static NetworkPlan of(EksSpec spec, List<Pool> pools) {
        SortedMap<String, Cidr> privateSubnets = new TreeMap<>();
        SortedMap<String, Cidr> publicSubnets = new TreeMap<>();
        Stream.concat(spec.zones().stream(), pools.stream().flatMap(pool -> pool.nodes().zones().stream()))
                .forEach(zone -> privateSubnets.put(zone, spec.cidr().part(EIGHTHS, slot(zone))));
        spec.zones()
                .forEach(zone -> publicSubnets.put(
                        zone, spec.cidr().part(EIGHTHS, PUBLIC_EIGHTH).part(EIGHTHS, slot(zone))));
        return new NetworkPlan(spec.cidr(), privateSubnets, publicSubnets, spec.zones());
    }

    private static int slot(String zone) {
        return zone.charAt(zone.length() - 1) - 'a';
    }
}
