package dev.slurmstack.slurm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads topology.conf and topology.yaml. */
public final class TopologyFiles {
    public static final String CONF = "topology.conf";
    public static final String YAML = "topology.yaml";

    private static final Map<Topology.Kind, List<String>> KEYS = Map.of(
            Topology.Kind.TREE, List.of("SwitchName", "Nodes", "Switches", "LinkSpeed"),
            Topology.Kind.BLOCK, List.of("BlockName", "Nodes", "BlockSizes"));
    private static final List<String> YAML_KINDS = List.of("tree", "block", "flat", "ring", "torus3d");

    private final List<String> faults = new ArrayList<>();
    private long names;

    private TopologyFiles() {}

    public static Topology readConf(String text, Topology.Kind kind) {
        return new TopologyFiles().conf(text, kind);
    }

    /** @throws BadInput if it is not a list of topologies at all */
    public static List<Topology> readYaml(String text) {
        JsonNode all = Json.parse(YAML, text);
        if (!all.isArray() || all.isEmpty()) {
            throw new BadInput(YAML + " must be a list of topologies, each starting with `- topology: NAME`.");
        }
        var reader = new TopologyFiles();
        return Json.list(all, reader::yaml);
    }

    private Topology conf(String text, Topology.Kind kind) {
        List<String> keys = KEYS.get(kind);
        List<Topology.Unit> units = new ArrayList<>();
        List<String> sizes = List.of();
        for (ConfLine line : ConfLine.parseAll(text)) {
            Optional<String> stray = line.settings().stream()
                    .filter(setting ->
                            setting.value().isEmpty() || keys.stream().noneMatch(setting.key()::equalsIgnoreCase))
                    .map(setting -> setting.key() + "=")
                    .findFirst()
                    .or(() -> Optional.of(line.rest()).filter(rest -> !rest.isEmpty()));
            if (stray.isPresent() || !line.startsWith(keys.get(0)) && !line.startsWith("BlockSizes")) {
                faults.add("Line " + line.number() + " cannot be read at \""
                        + stray.orElseGet(() -> line.settings().get(0).key()) + "\": a " + kind.noun() + " takes "
                        + String.join(", ", keys) + ", each with a value.");
            }
            if (line.startsWith(keys.get(0))) {
                units.add(unit(
                        line.subject(),
                        line.get("Nodes").orElse(""),
                        line.get("Switches").orElse("")));
                if (line.get("Nodes").isPresent() && line.get("Switches").isPresent()) {
                    faults.add("The switch " + line.subject() + " has both nodes and child switches.");
                }
            }
            sizes = line.get("BlockSizes")
                    .map(written -> Arrays.stream(written.split(","))
                            .filter(size -> !size.isEmpty())
                            .toList())
                    .orElse(sizes);
        }
        return new Topology(Topology.DEFAULT, kind, units, sizes, List.copyOf(faults));
    }

    private Topology yaml(JsonNode written) {
        faults.clear();
        String name = Json.text(written.path("topology"));
        List<String> kinds = YAML_KINDS.stream()
                .filter(key ->
                        written.hasNonNull(key) && !written.path(key).asText().equals("false"))
                .toList();
        if (name.isEmpty() || kinds.size() != 1) {
            faults.add("Each topology needs a name under `topology`, and exactly one of "
                    + String.join(", ", YAML_KINDS) + ".");
        }
        Topology.Kind kind = kinds.contains("tree")
                ? Topology.Kind.TREE
                : kinds.contains("block") ? Topology.Kind.BLOCK : Topology.Kind.OTHER;
        // Slurm ignores the children of a switch that has nodes.
        List<Topology.Unit> units = Json.list(
                written.at(kind == Topology.Kind.TREE ? "/tree/switches" : "/block/blocks"),
                unit -> unit(
                        Json.text(unit.path(kind.noun())),
                        listed(unit.path("nodes")),
                        unit.hasNonNull("nodes") ? "" : listed(unit.path("children"))));
        return new Topology(name, kind, units, Json.texts(written.at("/block/block_sizes")), List.copyOf(faults));
    }

    private String listed(JsonNode hosts) {
        if (hosts.isContainerNode()) {
            faults.add("`nodes` and `children` take one text, such as a,b or n[1-4], and not a YAML list.");
        }
        return Json.text(hosts);
    }

    private Topology.Unit unit(String name, String nodes, String children) {
        return new Topology.Unit(name, expand(nodes), expand(children));
    }

    private List<String> expand(String hosts) {
        try {
            List<String> expanded = names > Hostlist.MOST_NAMES
                    ? List.of()
                    : Hostlist.parse(hosts).names();
            names += expanded.size();
            if (names > Hostlist.MOST_NAMES && !expanded.isEmpty()) {
                faults.add("Its host lists expand past the limit of " + Hostlist.MOST_NAMES + " names.");
            }
            return expanded;
        } catch (BadInput e) {
            faults.add(e.getMessage());
            // A list that is refused may have been costly to expand.
            names += Hostlist.MOST_NAMES / 16;
            return List.of();
        }
    }
}
