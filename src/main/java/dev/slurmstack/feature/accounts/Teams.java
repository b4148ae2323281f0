package dev.slurmstack.feature.accounts;

import dev.slurmstack.feature.users.UsersFeature;
import dev.slurmstack.spec.StackSpec;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The accounts and the QOS of one stack file, with their users. */
record Teams(Map<String, AccountSpec> accounts, Map<String, QosSpec> qos, Map<String, List<String>> accountsByUser) {
    /** Slurm has it from the start, and gives it to every account. */
    static final String NORMAL = "normal";

    static Teams of(StackSpec spec) {
        var keys = spec.keys(AccountsFeature.Keys.class);
        return new Teams(keys.accounts(), keys.qos(), UsersFeature.accountsOf(spec));
    }

    boolean isEmpty() {
        return accounts.isEmpty() && qos.isEmpty();
    }

    /** The account, and then each above it. It ends before a cycle would repeat one. */
    List<String> lineOf(String account) {
        Set<String> line = new LinkedHashSet<>();
        Optional<String> next = Optional.of(account);
        while (next.isPresent() && line.add(next.get())) {
            next = Optional.ofNullable(accounts.get(next.get())).flatMap(AccountSpec::parent);
        }
        return List.copyOf(line);
    }

    /** By account, those whom its caps bind. */
    Map<String, SortedSet<String>> members() {
        Map<String, SortedSet<String>> members = new HashMap<>();
        accountsByUser.forEach((user, own) -> own.stream()
                .flatMap(account -> lineOf(account).stream())
                .forEach(account -> members.computeIfAbsent(account, first -> new TreeSet<>())
                        .add(user)));
        return members;
    }

    /** Its own, or those that it inherits. */
    List<String> qosOf(String account) {
        return lineOf(account).stream()
                .filter(accounts::containsKey)
                .map(name -> accounts.get(name).qos())
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of(NORMAL));
    }

    boolean isPreempted(String name) {
        return qos.values().stream().anyMatch(other -> other.preempts().contains(name));
    }

    boolean hasShares() {
        return accounts.values().stream().anyMatch(account -> account.share().isPresent());
    }

    boolean preempts() {
        return qos.values().stream().anyMatch(one -> !one.preempts().isEmpty());
    }
}
