package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How many pods of some kind are in each domain, such as a zone or a node. */
final class Tally {
    private final String description;
    private final int[] domainOf;
    private final Optional<BitSet> countedNodes;
    private final List<Unit> members = new ArrayList<>();
    private final Map<Integer, Integer> counts = new HashMap<>();
    private final TreeMap<Integer, Integer> domainsByCount = new TreeMap<>();
    private int scheduledMembers;
    private int total;

    /** @param countedNodes those on which a pod counts, if not all */
    Tally(String description, int[] domainOf, Optional<BitSet> countedNodes) {
        this.description = description;
        this.domainOf = domainOf;
        this.countedNodes = countedNodes;
    }

    Tally counting(Collection<Unit> units) {
        members.addAll(units);
        for (Unit unit : units) {
            unit.feeds.add(this);
            scheduledMembers += unit.isFixed() ? 0 : 1;
        }
        return this;
    }

    List<Unit> members() {
        return members;
    }

    /** Whether no other pod that the scheduler places is counted. */
    boolean countsOnly(Unit unit) {
        return scheduledMembers == (unit.isFixed() ? 0 : 1) && unit.feeds.contains(this);
    }

    /** For each node its domain. Tallies by one label share the array, so it can be told by identity. */
    int[] domains() {
        return domainOf;
    }

    boolean hasDomainsOf(Tally other) {
        return domainOf == other.domainOf || hasNodeDomains() && other.hasNodeDomains();
    }

    int domain(int node) {
        return domainOf[node];
    }

    /** Whether no two nodes share a domain. Domains are numbered from 0, so the last node's number tells. */
    boolean hasNodeDomains() {
        return domainOf.length > 0 && domainOf[domainOf.length - 1] == domainOf.length - 1;
    }

    int at(int node) {
        return total == 0 ? 0 : counts.getOrDefault(domainOf[node], 0);
    }

    int total() {
        return total;
    }

    boolean isEmpty() {
        return counts.isEmpty();
    }

    /** The smallest count among so many domains. */
    int least(int domains) {
        return counts.size() < domains || counts.isEmpty() ? 0 : domainsByCount.firstKey();
    }

    void add(int node, int pods) {
        if (domainOf[node] != NodeIndex.NO_DOMAIN
                && (countedNodes.isEmpty() || countedNodes.get().get(node))) {
            int before = at(node);
            total += pods;
            adjust(counts, domainOf[node], pods);
            if (before > 0) {
                adjust(domainsByCount, before, -1);
            }
            if (before + pods > 0) {
                adjust(domainsByCount, before + pods, 1);
            }
        }
    }

    private static void adjust(Map<Integer, Integer> map, int key, int change) {
        map.merge(key, change, (old, more) -> old + more == 0 ? null : old + more);
    }

    @Override
    public String toString() {
        return description;
    }
}
