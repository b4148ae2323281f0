package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Upper bounds on the nodes that host ports, anti-affinity and spread can bar to a pod, whatever else is placed. */
final class Bars {
    /**
     * @param tally one of those that count by the bar's domains
     * @param nodes it bars at most so many of the unit's nodes
     * @param enoughDomains among any so many of the unit's domains, it leaves one free
     */
    record Bar(Tally tally, long nodes, long enoughDomains) {}

    private final Rivals rivals;
    private final Map<List<Tally>, Long> podsCounted = new HashMap<>();
    private final Map<BitSet, Map<int[], int[]>> domainSizes = new IdentityHashMap<>();

    Bars(Rivals rivals) {
        this.rivals = rivals;
    }

    /** What fixed pods bar by ports or anti-affinity is not among the unit's nodes in the first place. */
    List<Bar> of(Unit unit) {
        List<Bar> bars = new ArrayList<>(0);
        for (List<Tally> alike : byDomains(unit.avoids)) {
            long domains = othersCounted(alike, unit);
            bars.add(new Bar(alike.get(0), nodesIn(domains, alike.get(0), unit), domains + 1));
        }
        for (Unit.Spread spread : unit.spreads) {
            // A domain is barred only once it holds maxSkew pods, and the emptiest never is.
            Tally tally = spread.tally();
            long domains = (othersCounted(List.of(tally), unit) + tally.total()) / spread.maxSkew();
            bars.add(new Bar(tally, nodesIn(domains, tally, unit), Math.min(domains + 1, spread.domains())));
        }
        return bars;
    }

    /** A pod that several tallies count by the same domains still bars only one. */
    private static List<List<Tally>> byDomains(List<Tally> tallies) {
        List<List<Tally>> groups = new ArrayList<>(0);
        for (Tally tally : tallies) {
            int group = 0;
            while (group < groups.size() && !groups.get(group).get(0).hasDomainsOf(tally)) {
                group++;
            }
            if (group == groups.size()) {
                groups.add(new ArrayList<>());
            }
            groups.get(group).add(tally);
        }
        return groups;
    }

    /** The lasting pods that the tallies count, but for the one that looks for a node. */
    private long othersCounted(List<Tally> tallies, Unit unit) {
        long pods = podsCounted.computeIfAbsent(tallies, key -> {
            Set<Unit> members = new HashSet<>();
            key.forEach(tally -> members.addAll(tally.members()));
            return members.stream()
                    .filter(rivals::contains)
                    .mapToLong(member -> member.replicas)
                    .sum();
        });
        return rivals.contains(unit) && tallies.stream().anyMatch(unit.feeds::contains) ? pods - 1 : pods;
    }

    /** How many of the unit's nodes are in its largest domains. */
    private long nodesIn(long domains, Tally tally, Unit unit) {
        if (tally.hasNodeDomains() || domains == 0) {
            return domains;
        }
        int[] sizes = domainSizes
                .computeIfAbsent(unit.feasible, nodes -> new IdentityHashMap<>(2))
                .computeIfAbsent(tally.domains(), key -> sortedSizes(unit.feasible, tally));
        return Arrays.stream(sizes, (int) Math.max(0, sizes.length - domains), sizes.length)
                .sum();
    }

    private static int[] sortedSizes(BitSet nodes, Tally tally) {
        Map<Integer, Integer> sizes = new HashMap<>();
        nodes.stream().forEach(node -> sizes.merge(tally.domain(node), 1, Integer::sum));
        sizes.remove(NodeIndex.NO_DOMAIN);
        return sizes.values().stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    /** How many of a unit's pods its own anti-affinity and spread let into one domain of the tally. */
    static int mostInOneDomain(Unit unit, Tally tally) {
        long most = unit.replicas;
        for (Tally avoided : unit.avoids) {
            if (avoided.hasDomainsOf(tally) && unit.feeds.contains(avoided)) {
                return 1;
            }
        }
        for (Unit.Spread spread : unit.spreads) {
            Tally own = spread.tally();
            if (own.hasDomainsOf(tally) && own.isEmpty() && own.countsOnly(unit)) {
                // Every other domain holds at least as many, less the skew.
                most = Math.min(most, (unit.replicas + (spread.domains() - 1L) * spread.maxSkew()) / spread.domains());
            }
        }
        return (int) most;
    }
}
