package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.SlurmTopology;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Slurm only warns of these, and jobs then cannot run or are placed badly. */
final class TopologyCoverage implements Rule {
    @Override
    public About about() {
        return new About(
                "topology-coverage",
                Level.MANDATORY,
                "Each worker ends up under exactly one leaf switch or block.",
                "Name each static node under one leaf. A dynamic worker needs `Topology=`, which Slinky takes from the Node annotation "
                        + Slinky.TOPOLOGY_ANNOTATION + ".");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            SlurmTopology.of(cluster)
                    .filter(loaded -> loaded.faults().isEmpty())
                    .ifPresent(loaded -> {
                        List<Topology> layouts = loaded.topologies().stream()
                                .filter(topology -> topology.kind() != Topology.Kind.OTHER)
                                .toList();
                        checkNamed(cluster, loaded, layouts, verdicts);
                        // With a flat topology beside them, a worker may be meant for that one alone.
                        checkDynamic(
                                cluster,
                                loaded,
                                layouts,
                                schedule,
                                verdicts.certainIf(
                                        layouts.size() == loaded.topologies().size()));
                    });
        }
    }

    private static void checkNamed(
            SlurmModel cluster, SlurmTopology loaded, List<Topology> layouts, Verdicts verdicts) {
        Set<String> nodes = new LinkedHashSet<>();
        cluster.staticNodes()
                .forEach((name, line) -> line.get("Topology").ifPresentOrElse(own -> {}, () -> nodes.add(name)));
        cluster.workers().stream()
                .filter(worker -> worker.dynamic() && !WorkerPlaces.placesItself(cluster, worker))
                .forEach(worker -> nodes.addAll(worker.names()));
        for (Topology topology : layouts) {
            Map<String, List<String>> leaves = topology.leavesByNode();
            nodes.removeAll(leaves.keySet());
            List<String> twice = leaves.entrySet().stream()
                    .filter(node -> node.getValue().size() > 1)
                    .map(node -> node.getKey() + " (" + Words.some(node.getValue()) + ")")
                    .sorted()
                    .toList();
            if (!twice.isEmpty()) {
                verdicts.fails(
                        loaded.holder(),
                        "In its " + loaded.fileName() + ", more than one "
                                + topology.kind().noun() + " holds " + Words.some(twice, "; ") + ".");
            }
        }
        if (!nodes.isEmpty() && !layouts.isEmpty()) {
            verdicts.certainIf(layouts.size() == loaded.topologies().size())
                    .fails(
                            loaded.holder(),
                            "In its " + loaded.fileName() + ", no "
                                    + layouts.get(0).kind().noun() + " holds " + Words.some(nodes) + ".");
        }
    }

    private static void checkDynamic(
            SlurmModel cluster, SlurmTopology loaded, List<Topology> layouts, Schedule schedule, Verdicts verdicts) {
        Map<Item, Map<String, List<Node>>> faults = new IdentityHashMap<>();
        Set<String> names = loaded.topologies().stream().map(Topology::name).collect(toSet());
        for (Topology topology : layouts) {
            Map<String, Topology.Unit> units = topology.byName();
            for (WorkerPlaces.Place place : WorkerPlaces.of(cluster, topology, schedule)) {
                if (place.written().isEmpty()
                        && place.worker().workload().item().madeFrom().isEmpty()
                        && place.worker().settings().rest().contains("$")) {
                    verdicts.notChecked(
                            place.worker().workload().ref(), "its place in the topology is worked out as it starts");
                } else {
                    fault(place, topology, units, names)
                            .ifPresent(fault -> faults.computeIfAbsent(
                                            place.worker().workload().item(), key -> new TreeMap<>())
                                    .computeIfAbsent(fault, key -> new ArrayList<>())
                                    .add(place.node()));
                }
            }
        }
        faults.forEach((item, byFault) -> byFault.forEach((fault, nodes) -> verdicts.fails(
                item,
                "Its workers on " + Node.groups(nodes) + " " + fault + " in the " + loaded.fileName() + " of "
                        + loaded.holder().object().ref() + ", so they can run no job.")));
    }

    private static Optional<String> fault(
            WorkerPlaces.Place place, Topology topology, Map<String, Topology.Unit> units, Set<String> topologies) {
        List<String> path = place.path();
        if (place.written().isEmpty()) {
            return Optional.of(
                    "register with no Topology=, and join no " + topology.kind().noun());
        }
        Optional<String> stranger = Arrays.stream(place.written().get().split(","))
                .map(entry -> entry.split(":", -1)[0])
                .filter(name -> !topologies.contains(name))
                .findFirst();
        if (place.written().get().contains("$") || stranger.isEmpty() && path.isEmpty() && topologies.size() > 1) {
            return Optional.empty();
        } else if (stranger.isPresent()) {
            return Optional.of("name the topology " + stranger.get() + ", which is not");
        } else if (path.isEmpty()
                || !units.containsKey(path.get(0))
                || topology.kind() == Topology.Kind.BLOCK && path.size() > 1) {
            return Optional.of("name the " + topology.kind().noun() + " " + String.join(":", path) + ", which is not");
        }
        Topology.Unit last = units.get(path.get(path.size() - 1));
        return Optional.ofNullable(last)
                .filter(unit -> !unit.children().isEmpty())
                .map(unit -> "name the switch " + unit.name() + ", which is no leaf");
    }
}
