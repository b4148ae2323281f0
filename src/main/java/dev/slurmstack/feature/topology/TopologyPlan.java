package dev.slurmstack.feature.topology;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Requests;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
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
        return TopologyFeature.of(site.spec()).topology().map(spec -> {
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
    static Extras onWorkers(TopologySpec spec, String image) {
        Map<String, String> environment = Map.of(
                "TYPE", spec.isBlocks() ? "block" : "tree", "WAIT_SECONDS", Integer.toString(spec.waitSeconds()));
        return Extras.volume(Extras.annotations(List.of(Map.entry("spec", Slinky.TOPOLOGY_ANNOTATION)))
                        .withName("topology-spec"))
                .plus(Extras.mounted(
                        Extras.emptyDir(),
                        Extras.at("topology", "/var/spool/slurmd/conf-cache/" + FILE)
                                .withSubPath(FILE)
                                .withReadOnly(true)))
                .plus(Extras.initContainer(
                        Requests.helper("wait-topology", image, Scripts.command(TopologyPlan.class, "wait-topology.sh"))
                                .withEnv(Scripts.environment(environment))
                                .withTerminationMessagePolicy("FallbackToLogsOnError")
                                .withVolumeMounts(
                                        Extras.at("topology-spec", "/in")
                                                .withReadOnly(true)
                                                .build(),
                                        Extras.at("topology", "/out").build())));
    }
}
