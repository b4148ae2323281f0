package dev.slurmstack.feature.accounts;

import dev.slurmstack.data.Durations;
import dev.slurmstack.data.Words;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Pair;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** Who gains and who loses what. */
record AccountChanges(Teams before, Teams after, Changes changes) {
    private static final String WAITS = " Running jobs go on, and a job past it waits.";

    void find() {
        Map<String, SortedSet<String>> members = after.members();
        Pair.of(before.accounts(), after.accounts()).forEach(pair -> {
            SortedSet<String> users = members.getOrDefault(pair.name(), new TreeSet<>());
            findInAccount(pair, users.isEmpty() ? "nobody in the stack file" : Words.some(users));
        });
        Pair.of(before.qos(), after.qos()).forEach(this::findInQos);
    }

    private void findInAccount(Pair<AccountSpec> pair, String users) {
        String key = "accounts." + pair.name();
        if (pair.after().isEmpty()) {
            changes.add(
                    Effect.HARMLESS,
                    key,
                    "is removed",
                    "Its caps are lifted at once, and it goes when its jobs have ended. Their history stays.");
            return;
        } else if (pair.before().isEmpty()) {
            changes.add(Effect.HARMLESS, key, "is added", "Its share and caps hold for " + users + ".");
        } else {
            changes.ifChanged(
                    Effect.HARMLESS,
                    key + ".parent",
                    pair.before().get().parent(),
                    pair.either().parent(),
                    "The caps above it change for " + users + ".");
            compare(
                    key + ".share",
                    pair,
                    account -> account.share().orElse(1),
                    "A larger share for " + users + ".",
                    "A smaller share for " + users + ".");
            compareCap(key + ".maxGpus", pair, AccountSpec::maxGpus, users);
            compareCap(key + ".maxCpus", pair, AccountSpec::maxCpus, users);
            compareCap(key + ".maxJobs", pair, AccountSpec::maxJobs, users);
        }
        List<String> old = before.qosOf(pair.name());
        List<String> next = after.qosOf(pair.name());
        if (pair.before().isPresent() || !old.get(0).equals(next.get(0))) {
            List<String> lost = without(old, next);
            boolean exposes = !old.get(0).equals(next.get(0)) && after.isPreempted(next.get(0));
            changes.ifChanged(
                    Effect.HARMLESS,
                    key + ".qos",
                    old,
                    next,
                    "It holds for " + users + "."
                            + (lost.isEmpty() ? "" : " Their waiting jobs of " + Words.some(lost) + " no longer start.")
                            + (exposes ? " Their new jobs can be preempted, unless they ask for another QOS." : ""));
        }
    }

    private void findInQos(Pair<QosSpec> pair) {
        String key = "qos." + pair.name();
        if (pair.after().isEmpty()) {
            changes.add(
                    Effect.HARMLESS,
                    key,
                    "is removed",
                    pair.name().equals(Teams.NORMAL)
                            ? "It stays, and loses the file's settings."
                            : "It goes when no job has it. Their history stays.");
            return;
        }
        List<String> victims =
                without(
                                pair.either().preempts(),
                                pair.before().map(QosSpec::preempts).orElse(List.of()))
                        .stream()
                        .filter(name ->
                                name.equals(Teams.NORMAL) || before.qos().containsKey(name))
                        .toList();
        changes.ifChanged(
                victims.isEmpty() ? Effect.HARMLESS : Effect.ENDS_JOBS,
                key + ".preempts",
                pair.before().map(QosSpec::preempts).orElse(List.of()),
                pair.either().preempts(),
                victims.isEmpty()
                        ? "No job that runs is exposed by it."
                        : "Jobs of " + Words.some(victims) + " that already run can now be ended for it.");
        if (pair.before().isEmpty()) {
            changes.add(Effect.HARMLESS, key, "is added", "It holds for the accounts that may use it.");
            return;
        }
        String jobs = "jobs of " + pair.name();
        compare(
                key + ".priority",
                pair,
                QosSpec::priority,
                "Waiting " + jobs + " move up.",
                "Waiting " + jobs + " move down.");
        changes.ifChanged(
                Effect.HARMLESS,
                key + ".maxTime",
                pair.before().get().maxTime(),
                pair.either().maxTime(),
                "Running jobs keep their time. A waiting one that asks for more does not start.");
        compareCap(key + ".maxGpusPerUser", pair, QosSpec::maxGpusPerUser, "each user's " + jobs);
        compareCap(key + ".maxCpusPerUser", pair, QosSpec::maxCpusPerUser, "each user's " + jobs);
        compareCap(key + ".maxJobsPerUser", pair, QosSpec::maxJobsPerUser, "each user's " + jobs);
        boolean cancels =
                after.isPreempted(pair.name()) && pair.either().whenPreempted() == QosSpec.WhenPreempted.CANCEL;
        changes.ifChanged(
                cancels ? Effect.ENDS_JOBS : Effect.HARMLESS,
                key + ".whenPreempted",
                pair.before().get().whenPreempted(),
                pair.either().whenPreempted(),
                "It holds for the " + jobs + " that already run, too.");
        changes.ifChanged(
                Effect.HARMLESS,
                key + ".graceTime",
                Durations.text(pair.before().get().graceTime()),
                Durations.text(pair.either().graceTime()),
                "It holds from the next preemption on.");
    }

    private <T> void compareCap(String key, Pair<T> pair, Function<T, Optional<Integer>> cap, String whom) {
        Optional<Integer> old = pair.before().flatMap(cap);
        Optional<Integer> next = pair.after().flatMap(cap);
        changes.ifChanged(
                Effect.HARMLESS,
                key,
                old,
                next,
                next.orElse(Integer.MAX_VALUE) > old.orElse(Integer.MAX_VALUE)
                        ? "More for " + whom + "."
                        : "Less for " + whom + "." + WAITS);
    }

    private <T> void compare(String key, Pair<T> pair, Function<T, Integer> number, String more, String less) {
        int old = number.apply(pair.before().orElseThrow());
        int next = number.apply(pair.either());
        changes.ifChanged(Effect.HARMLESS, key, old, next, next > old ? more : less);
    }

    private static List<String> without(List<String> all, List<String> some) {
        return all.stream().filter(name -> !some.contains(name)).toList();
    }
}
