package dev.slurmstack.charts;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.slurmstack.kube.Labels;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * One pool, in the table from which our agent annotates Nodes. The plan writes the table, and the policies read it.
 *
 * @param fallback the path of a Node that lacks one of the labels, or of every Node if there are none
 * @param root the switch under which the labels' switches are made; or the start of the names of the pool's blocks
 * @param slots how many blocks the pool has to hand out; 0 in a tree
 */
public record AgentRow(
        Map<String, String> selector, List<String> fallback, String root, List<String> labels, int slots) {
    /** The variable of the agent's container that holds the table. */
    public static final String VARIABLE = "SLURMSTACK_POOLS";

    /** A Node goes by the first row that selects it, so the more exact come first. */
    public static String table(List<AgentRow> rows) {
        return rows.stream()
                .sorted(Comparator.comparingInt(row -> -row.selector.size()))
                .map(row -> String.join(
                        "|",
                        Labels.describe(row.selector),
                        row.annotation(),
                        row.root,
                        String.join(",", row.labels),
                        Integer.toString(row.slots)))
                .collect(joining("\n"));
    }

    public static List<AgentRow> read(String table) {
        return table.lines()
                .map(line -> line.split("\\|", -1))
                .filter(cells -> cells.length == 5 && cells[4].matches("[0-9]{1,9}"))
                .map(cells -> new AgentRow(
                        split(cells[0], ",").stream()
                                .map(pair -> pair.split("=", 2))
                                .filter(pair -> pair.length == 2)
                                .collect(toMap(pair -> pair[0], pair -> pair[1], (first, second) -> second)),
                        split(cells[1], ":").stream().skip(1).toList(),
                        cells[2],
                        split(cells[3], ","),
                        Integer.parseInt(cells[4])))
                .toList();
    }

    /** The fallback, as Slurm's {@code Topology=} takes it. */
    public String annotation() {
        return "default:" + String.join(":", fallback);
    }

    private static List<String> split(String text, String separator) {
        return text.isEmpty() ? List.of() : List.of(text.split(separator));
    }
}
