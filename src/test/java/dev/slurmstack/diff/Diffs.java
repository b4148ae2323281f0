package dev.slurmstack.diff;

import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.Optional;

/** Diffs of stack files that a test writes out. */
final class Diffs {
    private Diffs() {}

    static Optional<Side> side(String text) {
        return Optional.of(Side.of(Stacks.file(text), Stacks.preflight()));
    }

    static StackDiff of(String before, String after) {
        return new StackDiff(side(before), side(after), false);
    }

    static List<String> lines(StackDiff diff) {
        return diff.changes().stream()
                .map(change -> change.effect() + ": " + change.object())
                .toList();
    }
}
