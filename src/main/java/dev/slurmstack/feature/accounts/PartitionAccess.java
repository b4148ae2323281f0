package dev.slurmstack.feature.accounts;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.feature.accounting.AccountingFeature;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Who a partition admits. Someone may have added to the database with sacctmgr, so all of this is advice. */
record PartitionAccess(StackSpec spec, Teams teams, Mistakes mistakes) {
    void run() {
        if (AccountingFeature.of(spec).isEmpty()) {
            return;
        }
        Set<String> accounts = Stream.of(
                        Stream.of("root"),
                        teams.accounts().keySet().stream(),
                        teams.accountsByUser().values().stream().flatMap(List::stream))
                .flatMap(Function.identity())
                .collect(toSet());
        Set<String> qos = Stream.concat(Stream.of(Teams.NORMAL), teams.qos().keySet().stream())
                .collect(toSet());
        spec.partitions().forEach((name, partition) -> {
            String path = "partitions." + name;
            checkAccounts(path + ".allowAccounts", partition.allowAccounts(), accounts);
            partition.settings().forEach((key, value) -> {
                List<String> named = Stream.of(value.toLowerCase(Locale.ROOT).split(","))
                        .filter(one -> !one.equals("all"))
                        .toList();
                if (key.matches("(?i)(Allow|Deny)Accounts")) {
                    checkAccounts(path + ".settings." + key, named, accounts);
                } else if (key.matches("(?i)(Allow|Deny)?QOS")) {
                    named.stream()
                            .filter(one -> !qos.contains(one))
                            .forEach(one -> mistakes.advise(
                                    path + ".settings." + key,
                                    "names the QOS " + one
                                            + ", which the stack does not create. slurmctld exits unless the database has it.",
                                    "Add it under `qos` first, and name it here in a later `up`."
                                            + Suggest.nearest(one, qos)
                                                    .map(meant -> " Did you mean " + meant + "?")
                                                    .orElse("")));
                }
            });
        });
    }

    /** With no user in the stack, people and their accounts come from elsewhere. */
    private void checkAccounts(String path, List<String> named, Set<String> known) {
        named.stream()
                .filter(account ->
                        !known.contains(account) && !(teams.accountsByUser().isEmpty() && teams.isEmpty()))
                .forEach(account -> mistakes.advise(
                        path,
                        "names the account " + account + ", which no user has and the stack does not create.",
                        "Add it under `accounts`, or correct it. " + Suggest.sentence(account, known)));
    }
}
