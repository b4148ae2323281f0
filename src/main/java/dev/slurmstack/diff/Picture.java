package dev.slurmstack.diff;

import dev.slurmstack.plan.Pool;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.SlurmTopology;
import dev.slurmstack.slurm.Topology;
import dev.slurmstack.spec.Sections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stack as a tree of boxes: the switches or blocks that Slurm is given, with pools at their ends. Never single nodes. */
final class Picture {
    private static final int MOST_BOXES = 30;
    private static final int MOST_LEVELS = 6;

    private final Side side;
    private final Map<String, Pair<Group>> groups;
    private final Map<String, String> groupOfHost = new HashMap<>();
    private final Map<String, Long> drawn = new HashMap<>();
    private final Set<String> visited = new HashSet<>();

    private Picture(Side side, List<Pair<Group>> groups) {
        this.side = side;
        this.groups = new TreeMap<>(Pair.index(groups.stream(), Pair::name));
        side.spec()
                .externalNodes()
                .forEach((name, hosts) -> hosts.names().names().forEach(host -> groupOfHost.put(host, name)));
        side.plan().pools().stream()
                .filter(Pool::isWorker)
                .forEach(pool -> IntStream.range(0, pool.nodes().size())
                        .forEach(index -> groupOfHost.put(pool.name() + "-" + index, pool.name())));
    }

    static Box of(Side side, List<Pair<Group>> groups) {
        Box whole = new Picture(side, groups).draw();
        return IntStream.iterate(MOST_BOXES, width -> width - 1)
                .mapToObj(whole::folded)
                .filter(box -> box.size() <= MOST_BOXES)
                .findFirst()
                .orElseThrow();
    }

    private Box draw() {
        List<Box> boxes = new ArrayList<>();
        side.slurm()
                .flatMap(SlurmTopology::of)
                .filter(loaded -> loaded.faults().isEmpty())
                .flatMap(loaded -> loaded.topologies().stream().findFirst())
                .ifPresent(topology -> boxes.addAll(roots(topology)));
        groups.forEach((name, pair) -> {
            long rest = Bill.capacity(pair.after()).nodes() - drawn.getOrDefault(name, 0L);
            if (rest > 0 || !drawn.containsKey(name)) {
                boxes.add(group(name, rest));
            }
        });
        return Box.over(
                boxes,
                side.spec().name(),
                side.spec()
                        .eks()
                        .map(eks -> "EKS " + eks.version() + " in " + eks.region())
                        .orElseGet(() ->
                                "on " + side.spec().existing().orElseThrow().context()));
    }

    private List<Box> roots(Topology topology) {
        Set<String> below = topology.units().stream()
                .flatMap(unit -> unit.children().stream())
                .collect(Collectors.toSet());
        Map<String, Topology.Unit> units = topology.byName();
        Map<String, List<String>> atLaunch = placedAtLaunch();
        return topology.units().stream()
                .filter(unit -> !below.contains(unit.name()))
                .flatMap(unit -> unit(unit, topology.kind(), units, atLaunch, 1))
                .toList();
    }

    /** Pools whose place comes from labels, by the unit that holds a node without them. */
    private Map<String, List<String>> placedAtLaunch() {
        if (Sections.all(Explains.class).noneMatch(feature -> feature.placesNodesAtLaunch(side.spec()))) {
            return Map.of();
        }
        Map<String, List<String>> pools = new HashMap<>();
        Pair.index(side.model().nodes().stream(), Node::pool)
                .forEach((pool, node) -> node.topology()
                        .ifPresent(path -> pools.computeIfAbsent(
                                        path.substring(path.lastIndexOf(':') + 1), unit -> new ArrayList<>())
                                .add(pool)));
        return pools;
    }

    private Stream<Box> unit(
            Topology.Unit unit,
            Topology.Kind kind,
            Map<String, Topology.Unit> units,
            Map<String, List<String>> atLaunch,
            int level) {
        if (level > MOST_LEVELS || !visited.add(unit.name())) {
            return Stream.empty();
        }
        if (atLaunch.containsKey(unit.name())) {
            return atLaunch.get(unit.name()).stream()
                    .map(pool -> Box.over(
                            List.of(group(
                                    pool,
                                    Bill.capacity(groups.get(pool).after()).nodes())),
                            kind == Topology.Kind.BLOCK ? "blocks" : "switches",
                            "from labels at launch"))
                    .toList()
                    .stream();
        }
        List<Box> boxes = new ArrayList<>();
        unit.children()
                .forEach(child ->
                        unit(units.get(child), kind, units, atLaunch, level + 1).forEach(boxes::add));
        unit.nodes().stream()
                .filter(groupOfHost::containsKey)
                .collect(Collectors.groupingBy(groupOfHost::get, TreeMap::new, Collectors.counting()))
                .forEach((name, nodes) -> boxes.add(group(name, nodes)));
        return boxes.isEmpty() ? Stream.empty() : Stream.of(Box.over(boxes, kind.noun() + " " + unit.name()));
    }

    private Box group(String name, long nodes) {
        Pair<Group> pair = groups.get(name);
        drawn.merge(name, nodes, Long::sum);
        boolean whole = nodes == Bill.capacity(pair.after()).nodes();
        List<String> lines = new ArrayList<>(List.of(
                name,
                Bill.both(pair, Group::type),
                "nodes: " + (whole ? "" : Bill.number(nodes) + " of ")
                        + Bill.both(pair, group -> Bill.number(group.capacity().nodes()))));
        if (whole && pair.either().capacity().accelerators() > 0) {
            lines.add("accelerators: "
                    + Bill.both(pair, group -> Bill.number(group.capacity().accelerators())));
        }
        return new Box(
                lines,
                pair.after().isEmpty() ? Box.Style.REMOVED : pair.differs() ? Box.Style.CHANGED : Box.Style.SAME,
                nodes,
                List.of());
    }
}
