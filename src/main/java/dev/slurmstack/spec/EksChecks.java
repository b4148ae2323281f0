package dev.slurmstack.spec;

import dev.slurmstack.data.Late;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.eks.Regions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks on a new cluster's network and access. */
public record EksChecks(StackSpec spec, EksSpec eks, Mistakes mistakes) {
    private static final Cidr SHARED = Cidr.parse("100.64.0.0/10");
    private static final List<Cidr> PRIVATE = Stream.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
            .map(Cidr::parse)
            .toList();

    /** The versions that EKS created in December 2026. */
    private static final int OLDEST_MINOR = 32;

    private static final int NEWEST_MINOR = 37;

    void run() {
        checkRegion();
        checkVersion();
        checkLoadBalancer();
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
            Stream.of("allowedCidrs", "privateEndpoint", "creatorIsAdmin")
                    .forEach(key -> mistakes.addIf(
                            mistakes.isWritten("eks." + key),
                            "eks." + key,
                            "is for a control plane that we create. Remove it."));
        }
        mistakes.addIf(
                !eks.creatorIsAdmin()
                        && eks.admins().isEmpty()
                        && eks.controlPlane().isEmpty()
                        && mistakes.isWhole("eks.admins"),
                "eks.creatorIsAdmin",
                "is off and `eks.admins` is empty, so nobody could use the cluster. List all who run `pulumi up` there.");
        eks.addonVersions().forEach(this::checkAddonVersion);
        eks.allowedCidrs().stream()
                .filter(range -> !eks.privateEndpoint() && PRIVATE.stream().anyMatch(block -> block.contains(range)))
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

    private void checkAddonVersion(String name, String version) {
        String path = "eks.addonVersions." + name;
        List<String> names = Stream.of(Addon.values()).map(Addon::addonName).toList();
        mistakes.addIf(!names.contains(name), path, "is no add-on that we install. " + Suggest.sentence(name, names));
        Form.ADDON_VERSION.fault(version).ifPresent(fault -> mistakes.add(path, fault));
    }

    private void checkRegion() {
        if (!Regions.names().contains(eks.region()) && !Late.in(eks.region())) {
            boolean certain = !Regions.couldBeNew(eks.region());
            mistakes.flag(
                    "eks.region",
                    certain,
                    "is " + eks.region()
                            + (certain
                                    ? ", and AWS has no such region."
                                    : ", which is no region that we know. It may be new."),
                    Suggest.sentence(eks.region(), Regions.names()));
        }
    }

    private void checkVersion() {
        if (eks.version().isEmpty()
                || Late.in(eks.version())
                || eks.controlPlane().isPresent()) {
            return;
        }
        int minor = EksSpec.minorOf(eks.version());
        if (minor < OLDEST_MINOR) {
            mistakes.flag(
                    "eks.version",
                    true,
                    "is " + eks.version()
                            + ", whose support has ended. EKS creates no such cluster, and has upgraded those that it had.",
                    "Use 1." + OLDEST_MINOR + " or later.");
        } else if (minor > NEWEST_MINOR) {
            mistakes.advise(
                    "eks.version",
                    "is " + eks.version() + ", and the newest that we know on EKS is 1." + NEWEST_MINOR + ".",
                    "See `aws eks describe-cluster-versions`.");
        }
    }

    /** A public one has subnets only in `eks.zones`. A Classic one sends to any node there, and the other to login's. */
    private void checkLoadBalancer() {
        boolean toSystemPools = spec.login().loadBalancer() == LoginSpec.LoadBalancer.PUBLIC
                && spec.placement().nodeSelector().isEmpty()
                && spec.login().pod().placement().nodeSelector().isEmpty()
                && !spec.pools().values().stream().allMatch(PoolSpec::isWorker);
        List<Optional<String>> zones = spec.pools().values().stream()
                .filter(pool -> pool.range().min() > 0 && !(toSystemPools && pool.isWorker()))
                .map(PoolSpec::zone)
                .toList();
        if (!spec.login().allowedCidrs().isEmpty()
                && spec.login().loadBalancer() != LoginSpec.LoadBalancer.INTERNAL
                && eks.vpc().isEmpty()
                && !zones.isEmpty()
                && zones.stream()
                        .allMatch(zone -> zone.filter(named -> !eks.zones().contains(named))
                                .isPresent())) {
            mistakes.advise(
                    "login.allowedCidrs",
                    "makes a load balancer in " + String.join(" and ", eks.zones())
                            + ", and every " + (toSystemPools ? "system node" : "node that always runs") + " is in "
                            + Words.some(zones.stream()
                                    .flatMap(Optional::stream)
                                    .distinct()
                                    .toList()) + ", so it has none to send SSH to.",
                    "Put a " + (toSystemPools ? "system " : "")
                            + "pool in one of `eks.zones`, or name its zone there before the first `up`.");
        }
    }

    /** AWS adds one zone at a time, with the next letter. */
    private void checkZoneExists(String path, String zone) {
        char letter = zone.charAt(zone.length() - 1);
        Regions.lastZone(ManagedNodes.regionOf(zone))
                .filter(last -> letter > last)
                .ifPresent(last -> mistakes.flag(
                        path,
                        letter > last + 1,
                        "has " + zone + ", and the last zone that we know there is " + ManagedNodes.regionOf(zone)
                                + last + ".",
                        "Choose one that `aws ec2 describe-availability-zones` lists."));
    }

    public void checkZone(String path, String zone) {
        if (eks.region().isEmpty()) {
            return;
        }
        checkZoneExists(path, zone);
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
