package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.slurm.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Where in a topology each dynamic worker says that it is: by its own settings, or by its Node's annotation. */
final class WorkerPlaces {
    /**
     * @param path the units from the top down to its leaf or block; empty if it names none in this topology
     * @param written all that it registers with
     */
    record Place(SlurmModel.Worker worker, Node node, List<String> path, Optional<String> written) {}

    private WorkerPlaces() {}

    static boolean placesItself(SlurmModel cluster, SlurmModel.Worker worker) {
        return worker.dynamic() && cluster.version().has(SlurmVersion.DYNAMIC_TOPOLOGY);
    }

    static List<Place> of(SlurmModel cluster, Topology topology, Schedule schedule) {
        return cluster.workers().stream()
                .filter(worker -> placesItself(cluster, worker))
                .flatMap(worker -> schedule.candidates(worker.workload()).stream()
                        .map(node -> {
                            // The operator overwrites a worker's own setting with its Node's, even with an empty one.
                            Optional<String> written =
                                    worker.workload().item().madeFrom().isPresent()
                                            ? node.topology()
                                            : worker.settings().get("Topology").or(node::topology);
                            List<String> path = Arrays.stream(written.orElse("").split(","))
                                    .map(entry -> List.of(entry.split(":", -1)))
                                    .filter(entry -> entry.get(0).equals(topology.name()))
                                    .map(entry -> entry.subList(1, entry.size()))
                                    .findFirst()
                                    .orElse(List.of());
                            return new Place(worker, node, path, written);
                        }))
                .toList();
    }
}
