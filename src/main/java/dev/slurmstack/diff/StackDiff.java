package dev.slurmstack.diff;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.rules.Finding;
import dev.slurmstack.policy.rules.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What going from one version of a stack to another does. */
public final class StackDiff {
    private final Optional<Side> before;
    private final Optional<Side> after;
    private final boolean acknowledged;
    private final boolean compared;
    private final List<Change> changes;
    private final Bill bill;

    /** A side is empty for a stack that is new, or that is removed. */
    public StackDiff(Optional<Side> before, Optional<Side> after, boolean acknowledged) {
        this(before, after, acknowledged, Optional.empty());
    }

    /** For the change that mends a file. What is deployed is then some older version, which we do not have. */
    public static StackDiff fromInvalid(String mistakes, Side after, boolean acknowledged) {
        return new StackDiff(Optional.empty(), Optional.of(after), acknowledged, Optional.of(mistakes));
    }

    private StackDiff(Optional<Side> before, Optional<Side> after, boolean acknowledged, Optional<String> mistakes) {
        if (before.isEmpty() && after.isEmpty()) {
            throw new BadInput("There is no stack on either side, so there is nothing to compare.");
        }
        this.before = before;
        this.after = after;
        this.acknowledged = acknowledged;
        this.compared = mistakes.isEmpty();
        this.changes = mistakes.map(text -> List.of(new Change(
                        Effect.UNKNOWN,
                        "stack",
                        "was not compared, because its old version is invalid",
                        "The figures count from nothing. Compare with the version that is deployed. The old version has: "
                                + text)))
                .orElseGet(() -> Changes.between(before, after));
        this.bill = Bill.of(before, after);
    }

    /** The worst first. */
    public List<Change> changes() {
        return changes;
    }

    Bill bill() {
        return bill;
    }

    Side latest() {
        return after.or(() -> before).orElseThrow();
    }

    /** Either side counts, so that a change cannot lift its own guard. */
    boolean isProtected() {
        return Stream.of(before, after)
                .flatMap(Optional::stream)
                .anyMatch(side -> side.spec().protect());
    }

    boolean needsAcknowledgement() {
        return isProtected()
                && !acknowledged
                && changes.stream().anyMatch(change -> change.effect().disrupts());
    }

    public List<Finding> newFindings() {
        return onlyIn(after, before);
    }

    public List<Finding> fixedFindings() {
        return after.isEmpty() ? List.of() : onlyIn(before, after);
    }

    List<NotChecked> notChecked() {
        return after.map(side -> side.report().notChecked()).orElse(List.of());
    }

    /** A message's figures move with the stack, so they do not make a finding another. */
    private static List<Finding> onlyIn(Optional<Side> side, Optional<Side> other) {
        Function<Finding, List<String>> identity =
                finding -> List.of(finding.rule(), finding.level().name(), finding.object());
        Set<List<String>> known = findings(other).map(identity).collect(Collectors.toSet());
        return findings(side)
                .filter(finding -> !known.contains(identity.apply(finding)))
                .toList();
    }

    private static Stream<Finding> findings(Optional<Side> side) {
        return side.stream().flatMap(found -> found.report().findings().stream());
    }

    private long newRefusals() {
        return newFindings().stream()
                .filter(finding -> finding.level() == Level.MANDATORY)
                .count();
    }

    public boolean fails() {
        return needsAcknowledgement() || newRefusals() > 0;
    }

    /** The worst effect, and the change in cost. */
    String headline() {
        boolean costs = Stream.of(Bill.End.values())
                .anyMatch(end -> bill.change(end)
                        .cost()
                        .hourly()
                        .filter(amount -> amount.signum() != 0)
                        .isPresent());
        String effect =
                changes.isEmpty() ? "no change" : changes.get(0).effect().toString();
        return latest().spec().name() + ": " + effect
                + (costs && compared ? ", " + bill.changeInCost(Money.HOURS_A_MONTH) + " a month" : "");
    }

    /** Why it fails, or why it does not although it disrupts. */
    List<String> verdicts() {
        List<String> verdicts = new ArrayList<>();
        long disrupting =
                changes.stream().filter(change -> change.effect().disrupts()).count();
        if (isProtected() && disrupting > 0) {
            verdicts.add("This stack is protected, and has " + Words.count(disrupting, "disruptive change") + ". "
                    + (acknowledged ? "That is acknowledged." : "If that is meant, pass --acknowledge."));
        }
        if (newRefusals() > 0) {
            verdicts.add("The policies refuse the new version, with "
                    + Words.count(newRefusals(), "new mandatory finding") + ".");
        }
        return verdicts;
    }
}
