package dev.slurmstack.feature.accounts;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.feature.accounting.AccountingFeature;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PartitionSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks between accounts, QOS, their users and the settings that enforce them. */
record AccountChecks(StackSpec spec, Teams teams, Mistakes mistakes) {
    private static final int DEEPEST = 16;

    void run() {
        new PartitionAccess(spec, teams, mistakes).run();
        if (teams.isEmpty()) {
            return;
        }
        mistakes.addIf(
                AccountingFeature.of(spec).isEmpty() && mistakes.isWhole("accounting"),
                teams.accounts().isEmpty() ? "qos" : "accounts",
                "needs `accounting`, whose database holds them. Add `accounting: {}`.");
        teams.accounts().forEach(this::checkAccount);
        teams.qos().forEach(this::checkQos);
        // A misspelt account would be made too, and would have no cap.
        if (!teams.accounts().isEmpty()) {
            teams.accountsByUser()
                    .forEach((user, accounts) -> accounts.forEach(account -> requireAccount(
                            "users." + user
                                    + (mistakes.isWritten("users." + user + ".account")
                                                    && account.equals(accounts.get(0))
                                            ? ".account"
                                            : ".accounts"),
                            account)));
        }
        requireSetting(
                "AccountingStorageEnforce",
                "limits|safe|all",
                true,
                "Slurm would enforce no cap. Add `limits`, or remove this.");
        requireSetting(
                "PreemptMode",
                "requeue|cancel|suspend",
                teams.preempts(),
                "slurmctld would refuse it beside `preempts`. Remove this.");
        spec.partitions().forEach(this::checkDefaultTime);
        requireSetting("PreemptType", "preempt/qos", teams.preempts(), "`preempts` needs preempt/qos. Remove this.");
    }

    private void checkAccount(String name, AccountSpec account) {
        String path = "accounts." + name;
        mistakes.addIf(name.equals("root"), path, "is Slurm's own, at the top of the tree. Choose another name.");
        account.parent().ifPresent(parent -> {
            requireAccount(path + ".parent", parent);
            List<String> above = teams.lineOf(parent);
            mistakes.addIf(
                    above.contains(name),
                    path + ".parent",
                    "puts " + name + " below itself. Remove one `parent` among " + Words.some(above) + ".");
            mistakes.addIf(
                    above.size() == DEEPEST,
                    path + ".parent",
                    "makes the tree more than " + DEEPEST + " accounts deep. Flatten it.");
        });
        account.qos().forEach(qos -> requireQos(path + ".qos", qos));
    }

    private void checkQos(String name, QosSpec qos) {
        String path = "qos." + name;
        qos.preempts().forEach(other -> requireQos(path + ".preempts", other));
        Set<String> reached = new HashSet<>();
        Deque<String> next = new ArrayDeque<>(qos.preempts());
        while (!next.isEmpty()) {
            String other = next.pop();
            if (reached.add(other) && teams.qos().containsKey(other)) {
                next.addAll(teams.qos().get(other).preempts());
            }
        }
        mistakes.addIf(
                reached.contains(name),
                path + ".preempts",
                "leads back to " + name + ", and Slurm refuses such a loop. Remove one step of it.");
        mistakes.addIf(
                qos.maxMinutes().equals(Optional.of(0L)),
                path + ".maxTime",
                "would let no job run. Give a time, or remove it.");
    }

    /** Slurm gives a job the partition's default even where its QOS allows less, and then never starts it. */
    private void checkDefaultTime(String name, PartitionSpec partition) {
        Stream<String> accounts = partition.allowAccounts().isEmpty()
                ? (spec.users().isEmpty() ? Stream.of("") : spec.users().values().stream())
                : spec.admittedTo(name).stream().map(member -> member.line().get(0));
        partition
                .defaultTime()
                .map(time -> QosSpec.minutesOf(time).orElse(Long.MAX_VALUE))
                .ifPresent(minutes -> accounts.distinct()
                        .map(account -> teams.qosOf(account).get(0))
                        .distinct()
                        .filter(qos -> Optional.ofNullable(teams.qos().get(qos))
                                .flatMap(QosSpec::maxMinutes)
                                .filter(most -> most < minutes)
                                .isPresent())
                        .forEach(qos -> mistakes.add(
                                "partitions." + name + ".defaultTime",
                                "is longer than qos." + qos
                                        + ".maxTime, so a job that names no time would wait for ever. Lower it.")));
    }

    private void requireAccount(String path, String name) {
        if (!teams.accounts().containsKey(name) && mistakes.isWhole("accounts")) {
            mistakes.add(
                    path,
                    "there is no account " + name + " under `accounts`. "
                            + Suggest.sentence(name, teams.accounts().keySet()));
        }
    }

    private void requireQos(String path, String name) {
        if (!name.equals(Teams.NORMAL) && !teams.qos().containsKey(name) && mistakes.isWhole("qos")) {
            mistakes.add(
                    path,
                    "there is no QOS " + name + " under `qos`. "
                            + Suggest.sentence(
                                    name,
                                    Stream.concat(Stream.of(Teams.NORMAL), teams.qos().keySet().stream())
                                            .distinct()
                                            .toList()));
        }
    }

    /** The user's own value takes the place of ours. */
    private void requireSetting(String key, String flag, boolean needed, String message) {
        spec.slurmConf()
                .forEach((given, value) -> mistakes.addIf(
                        needed
                                && given.equalsIgnoreCase(key)
                                && Stream.of(value.split(",")).noneMatch(word -> word.matches("(?i)" + flag)),
                        "slurmConf." + given,
                        message));
    }
}
