package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.SlurmTopology;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.Topology;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Slurm takes the nodes under one switch to be near each other. */
final class TopologyZones implements Rule {
    @Override
    public About about() {
        return new About(
                "topology-zones",
                Level.ADVISORY,
                "No switch or block joins workers of different zones.",
                "Give each zone a tree of its own, with no switch above them, and hold each pool to one zone.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            SlurmTopology.of(cluster)
                    .filter(loaded -> loaded.faults().isEmpty())
                    .ifPresent(loaded -> {
                        Map<String, Set<String>> ofNodes = zonesByName(model, cluster, schedule);
                        loaded.topologies()
                                .forEach(topology -> check(
                                        loaded,
                                        topology,
                                        ofNodes,
                                        WorkerPlaces.of(cluster, topology, schedule),
                                        verdicts));
                    });
        }
    }

    private static Map<String, Set<String>> zonesByName(ClusterModel model, SlurmModel cluster, Schedule schedule) {
        Map<String, Set<String>> zones = new HashMap<>();
        model.nodes().forEach(node -> node.zone().ifPresent(zone -> zones.put(node.name(), Set.of(zone))));
        for (SlurmModel.Worker worker : cluster.workers()) {
            Set<String> possible = WorkerPlaces.placesItself(cluster, worker)
                    ? Set.of()
                    : schedule.candidates(worker.workload()).stream()
                            .flatMap(node -> node.zone().stream())
                            .collect(toSet());
            worker.names().forEach(name -> zones.put(name, possible));
        }
        return zones;
    }

    /** Reports only the lowest units that join zones: all above them do too. */
    private static void check(
            SlurmTopology loaded,
            Topology topology,
            Map<String, Set<String>> ofNodes,
            List<WorkerPlaces.Place> places,
            Verdicts verdicts) {
        Map<String, Set<String>> zones = new TreeMap<>();
        Map<String, Set<String>> children = new HashMap<>();
        Function<String, Set<String>> zonesOf = unit -> zones.computeIfAbsent(unit, key -> new TreeSet<>());
        for (WorkerPlaces.Place place : places) {
            for (int depth = 0; depth < place.path().size(); depth++) {
                place.node().zone().ifPresent(zonesOf.apply(place.path().get(depth))::add);
                children.computeIfAbsent(place.path().get(depth), key -> new HashSet<>())
                        .addAll(place.path().subList(depth + 1, place.path().size()));
            }
        }
        for (Topology.Unit unit : topology.bottomUp()) {
            unit.nodes().forEach(node -> zonesOf.apply(unit.name()).addAll(ofNodes.getOrDefault(node, Set.of())));
            unit.children().forEach(child -> zonesOf.apply(unit.name()).addAll(zonesOf.apply(child)));
            children.computeIfAbsent(unit.name(), key -> new HashSet<>()).addAll(unit.children());
        }
        Set<String> ofOneWorker = topology.units().stream()
                .filter(unit -> unit.nodes().size() == 1 && places.isEmpty())
                .map(Topology.Unit::name)
                .collect(toSet());
        // One worker may land in either zone, and then joins none.
        ofOneWorker.stream().filter(unit -> zonesOf.apply(unit).size() > 1).forEach(zones::remove);
        zones.forEach((unit, joined) -> {
            if (joined.size() > 1
                    && children.get(unit).stream()
                            .allMatch(
                                    child -> zones.getOrDefault(child, Set.of()).size() < 2)) {
                verdicts.fails(
                        loaded.holder(),
                        "The " + topology.kind().noun() + " " + unit + " joins workers in " + Words.some(joined)
                                + ", so Slurm may split a job across those zones.");
            }
        });
    }
}
