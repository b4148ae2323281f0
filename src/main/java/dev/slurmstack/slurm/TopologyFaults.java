package dev.slurmstack.slurm;

import dev.slurmstack.data.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** What makes slurmctld of a given version refuse a topology. */
public final class TopologyFaults {
    private static final int LONGEST_NAME = 64;
    private static final int MOST_BLOCK_LEVELS = 15;

    private TopologyFaults() {}

    /** @param knows whether slurmctld has a node of this name as it starts */
    public static List<String> of(Topology topology, SlurmVersion version, Predicate<String> knows) {
        List<String> faults = new ArrayList<>(topology.faults());
        if (topology.kind() == Topology.Kind.OTHER) {
            return faults;
        }
        String noun = topology.kind().noun();
        if (topology.units().isEmpty() && faults.isEmpty()) {
            faults.add("It defines no " + noun + ".");
        }
        Set<String> seen = new HashSet<>();
        for (Topology.Unit unit : topology.units()) {
            if (unit.name().isEmpty()) {
                faults.add("A " + noun + " has no name.");
            } else if (!seen.add(unit.name())) {
                faults.add("The " + noun + " " + unit.name() + " is defined twice.");
            }
        }
        faults.addAll(
                topology.kind() == Topology.Kind.TREE ? ofTree(topology, version) : ofBlocks(topology, version, knows));
        return faults;
    }

    private static List<String> ofTree(Topology tree, SlurmVersion version) {
        List<String> faults = new ArrayList<>();
        Map<String, Topology.Unit> byName = tree.byName();
        for (Topology.Unit unit : tree.units()) {
            if (unit.name().length() > LONGEST_NAME) {
                faults.add(
                        "The name of the switch " + unit.name() + " is longer than " + LONGEST_NAME + " characters.");
            }
            if (unit.nodes().isEmpty()
                    && unit.children().isEmpty()
                    && tree.faults().isEmpty()
                    && !version.has(SlurmVersion.DYNAMIC_TOPOLOGY)) {
                faults.add("The switch " + unit.name() + " is empty, which Slurm " + version + " does not allow.");
            }
            unit.children().stream()
                    .filter(child -> !byName.containsKey(child))
                    .findFirst()
                    .ifPresent(child -> faults.add(
                            "The switch " + unit.name() + " has the child " + child + ", which is not defined."));
            unit.children().stream()
                    .filter(Hostlist::overflows)
                    .findFirst()
                    .ifPresent(child -> faults.add("The switch name " + child
                            + " ends in a number too large for Slurm's host lists. End it with a letter."));
        }
        Set<String> stuck = new TreeSet<>(byName.keySet());
        tree.bottomUp().forEach(unit -> stuck.remove(unit.name()));
        if (!stuck.isEmpty()) {
            faults.add("It is not a tree: there is a cycle among " + Words.some(stuck) + ".");
        }
        return faults;
    }

    private static List<String> ofBlocks(Topology blocks, SlurmVersion version, Predicate<String> knows) {
        List<String> faults = new ArrayList<>();
        if (!version.has(SlurmVersion.BLOCKS)) {
            faults.add("Slurm " + version + " has no block topology.");
        }
        sizeFault(blocks.blockSizes()).ifPresent(faults::add);
        if (blocks.blockSizes().isEmpty()
                && !blocks.units().isEmpty()
                && blocks.units().stream()
                        .flatMap(block -> block.nodes().stream())
                        .noneMatch(knows)) {
            faults.add(
                    "It has no block sizes, and no block holds a node that is known at the start, so Slurm cannot work them out.");
        }
        return faults;
    }

    public static Optional<String> sizeFault(List<String> sizes) {
        for (String size : sizes) {
            if (!size.matches("0*[1-9][0-9]{0,8}")) {
                return Optional.of("The block size " + size + " is not a positive whole number.");
            }
            int base = Integer.parseInt(sizes.get(0));
            int multiple = Integer.parseInt(size) / base;
            if (Integer.parseInt(size) % base != 0
                    || Integer.bitCount(multiple) != 1
                    || multiple > 1 << MOST_BLOCK_LEVELS) {
                return Optional.of(
                        "The block size " + size + " is not the first size, " + base + ", times a power of two.");
            }
        }
        return Optional.empty();
    }
}
