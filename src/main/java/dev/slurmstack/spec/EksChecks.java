package dev.slurmstack.spec;

import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.ManagedNodes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks on a new cluster's network and access. */
public record EksChecks(StackSpec spec, EksSpec eks, Mistakes mistakes) {
    private static final Cidr SHARED = Cidr.parse("100.64.0.0/10");
    private static final List<Cidr> PRIVATE = Stream.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
            .map(Cidr::parse)
            .toList();

    void run() {
        mistakes.addIf(
                eks.cidr().prefix() < 16 || eks.cidr().prefix() > 20,
                "eks.cidr",
                eks.cidr() + " is not a size that we can divide. Use /16 to /20.");
        mistakes.addIf(
                eks.zones().size() < 2 && mistakes.isWhole("eks.zones"),
                "eks.zones",
                "EKS needs two different zones. Add one.");
        eks.zones().forEach(zone -> checkZone("eks.zones", zone));
        eks.viewers().stream()
                .filter(eks.admins()::contains)
                .forEach(both -> mistakes.add("eks.viewers", both + " is an admin too. Keep one."));
        spec.pools().forEach((name, pool) -> {
            pool.zone().ifPresent(zone -> checkZone("pools." + name + ".zone", zone));
            pool.subnet().ifPresent(subnet -> checkSubnet(name, pool, subnet));
        });
        if (eks.controlPlane().isPresent()) {
            mistakes.addIf(
                    eks.vpc().isEmpty(), "eks.vpc", "is required with `controlPlane`. Name its VPC and subnets.");
            Stream.of("allowedCidrs", "privateEndpoint")
                    .forEach(key -> mistakes.addIf(
                            mistakes.isWritten("eks." + key),
                            "eks." + key,
                            "is for a control plane that we create. Remove it."));
        }
        mistakes.addIf(
                eks.privateEndpoint() && !eks.allowedCidrs().isEmpty(),
                "eks.allowedCidrs",
                "is for the public endpoint, which `privateEndpoint` turns off. Keep one.");
        eks.allowedCidrs().stream()
                .filter(range -> PRIVATE.stream().anyMatch(block -> block.contains(range)))
                .forEach(
                        range -> mistakes.add(
                                "eks.allowedCidrs",
                                range
                                        + " is a private range, which EKS refuses here. List the public addresses that you come from."));
        eks.tags()
                .forEach((key, value) -> mistakes.addIf(
                        !value.matches("[A-Za-z0-9 _.:/=+@-]{0,256}"),
                        "eks.tags." + key,
                        "IAM refuses this value. Use at most 256 letters, digits, spaces and _.:/=+@-."));
        eks.vpc().ifPresent(vpc -> {
            mistakes.addIf(mistakes.isWritten("eks.cidr"), "eks.cidr", "is for a new VPC. Remove it, or `vpc`.");
            vpc.subnets()
                    .forEach((zone, id) ->
                            Form.SUBNET.fault(id).ifPresent(fault -> mistakes.add("eks.vpc.subnets." + zone, fault)));
            mistakes.addIf(
                    Set.copyOf(vpc.subnets().values()).size() < vpc.subnets().size(),
                    "eks.vpc.subnets",
                    "a subnet lies in one zone, and one is listed for two. Correct it.");
        });
    }

    public void checkZone(String path, String zone) {
        if (eks.region().isEmpty()) {
            return;
        }
        if (!ManagedNodes.regionOf(zone).equals(eks.region())) {
            mistakes.add(
                    path,
                    zone + " is not in " + eks.region() + ". Did you mean " + eks.region()
                            + zone.charAt(zone.length() - 1) + "?");
        } else if (eks.vpc().filter(vpc -> !vpc.subnets().containsKey(zone)).isPresent()
                && mistakes.isWhole("eks.vpc")) {
            mistakes.add(
                    path,
                    "there is no subnet in " + zone + ". Add one to `eks.vpc.subnets`, or set " + path
                            + " to a zone that has one.");
        }
    }

    private void checkSubnet(String name, PoolSpec pool, Cidr subnet) {
        String path = "pools." + name + ".subnet";
        boolean sameBlock = PRIVATE.stream().anyMatch(block -> block.contains(subnet) && block.contains(eks.cidr()));
        mistakes.addIf(eks.vpc().isPresent(), path, "is for a VPC that we create. Remove it.");
        mistakes.addIf(!pool.isWorker(), path, "is for a worker pool. Remove it.");
        mistakes.addIf(
                subnet.prefix() < 16 || subnet.prefix() > 28,
                path,
                subnet + " is not a size that AWS takes. Use /16 to /28.");
        mistakes.addIf(
                subnet.overlaps(eks.cidr()),
                path,
                subnet + " overlaps " + eks.cidr()
                        + ", which is divided among the zones. Use a range such as 100.64.0.0/16.");
        mistakes.addIf(
                !sameBlock && !SHARED.contains(subnet),
                path,
                "AWS adds to a VPC only a range of the same private block, or of " + SHARED + ". Use one of those.");
        spec.pools()
                .forEach((other, theirs) -> mistakes.addIf(
                        other.compareTo(name) < 0
                                && theirs.subnet().filter(subnet::overlaps).isPresent(),
                        path,
                        "overlaps the subnet of pool " + other + ". Choose another range."));
    }
}
