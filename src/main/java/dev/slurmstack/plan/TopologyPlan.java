package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.spec.TopologySpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The controller's topology.conf, which is valid before any node exists, and the table that places each worker in it.
 *
 * @param units by name, the rest of each switch's or block's line
 */
record TopologyPlan(TopologySpec spec, Map<String, String> units, List<AgentRow> rows, int smallestBlock) {
    private static final String FILE = "topology.yaml";

    static Optional<TopologyPlan> of(Site site) {
        return site.spec().topology().map(spec -> {
            var layout = new TopologyLayout(site, spec);
            return new TopologyPlan(spec, layout.units(), layout.rows(), layout.smallestLeaf());
        });
    }

    String plugin() {
        return spec.isBlocks() ? "topology/block" : "topology/tree";
    }

    String file() {
        List<Integer> sizes = spec.blockSizes().isEmpty() ? List.of(smallestBlock) : spec.blockSizes();
        return units.entrySet().stream()
                        .map(unit -> ((spec.isBlocks() ? "BlockName=" : "SwitchName=") + unit.getKey() + " "
                                                + unit.getValue())
                                        .strip()
                                + "\n")
                        .collect(joining())
                + (spec.isBlocks()
                        ? "BlockSizes=" + sizes.stream().map(Object::toString).collect(joining(",")) + "\n"
                        : "");
    }

    /**
     * slurmd works out SLURM_TOPOLOGY_ADDR from its own copy of the file, in which a dynamic worker is not. So each gets
     * one with its path, mounted alone in the cache where a configless slurmd reads it.
     */
    static Extras onWorkers(Site site, String image) {
        return site.spec()
                .topology()
                .map(spec -> {
                    ObjectNode annotation = obj(
                            "path",
                            "spec",
                            "fieldRef",
                            obj("fieldPath", "metadata.annotations['" + Slinky.TOPOLOGY_ANNOTATION + "']"));
                    return Extras.volume("topology-spec", obj("downwardAPI", obj("items", arr(annotation))))
                            .plus(Extras.mounted(
                                    "topology",
                                    obj("emptyDir", obj()),
                                    obj(
                                            "mountPath",
                                            "/var/spool/slurmd/conf-cache/" + FILE,
                                            "subPath",
                                            FILE,
                                            "readOnly",
                                            true)))
                            .plus(Extras.initContainer(obj(
                                    "name", "wait-topology",
                                    "image", image,
                                    "command", Scripts.command("wait-topology.sh"),
                                    "env",
                                            Scripts.environment(Map.of(
                                                    "TYPE",
                                                    spec.isBlocks() ? "block" : "tree",
                                                    "WAIT_SECONDS",
                                                    Integer.toString(spec.waitSeconds()))),
                                    "resources", Requests.HELPER.asRequests(),
                                    "terminationMessagePolicy", "FallbackToLogsOnError",
                                    "volumeMounts",
                                            arr(
                                                    obj("name", "topology-spec", "mountPath", "/in", "readOnly", true),
                                                    obj("name", "topology", "mountPath", "/out")))));
                })
                .orElse(Extras.NONE);
    }
}
