package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One box of the picture, and those below it.
 *
 * @param ownNodes the nodes that it stands for itself
 */
record Box(List<String> lines, Style style, long ownNodes, List<Box> children) {
    enum Style {
        STRUCTURE,
        SAME,
        CHANGED,
        REMOVED
    }

    static Box over(List<Box> children, String... lines) {
        return new Box(List.of(lines), Style.STRUCTURE, 0, children);
    }

    long nodes() {
        return ownNodes + children.stream().mapToLong(Box::nodes).sum();
    }

    int size() {
        return 1 + children.stream().mapToInt(Box::size).sum();
    }

    boolean changes() {
        return style == Style.CHANGED
                || style == Style.REMOVED
                || children.stream().anyMatch(Box::changes);
    }

    /** With at most this many boxes below each. The rest become one, and what changes is the last to be folded. */
    Box folded(int width) {
        List<Box> ordered = children.stream()
                .sorted(Comparator.comparing(child -> !child.changes()))
                .toList();
        int kept = ordered.size() <= width ? ordered.size() : width - 1;
        List<Box> shown = new ArrayList<>(
                ordered.stream().limit(kept).map(child -> child.folded(width)).toList());
        if (kept < ordered.size()) {
            Box rest = over(ordered.subList(kept, ordered.size()));
            shown.add(new Box(
                    List.of(
                            "and " + Bill.number(rest.children.size()) + " more",
                            "with " + Words.count(rest.nodes(), "node")),
                    rest.changes() ? Style.CHANGED : Style.SAME,
                    rest.nodes(),
                    List.of()));
        }
        return new Box(lines, style, ownNodes, shown);
    }
}
