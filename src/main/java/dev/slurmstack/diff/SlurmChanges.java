package dev.slurmstack.diff;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes to the files that slurmctld reads. */
record SlurmChanges(Side before, Side after, Changes changes) {
    /** The settings whose plugin decides the form of Slurm's saved jobs, with their defaults. */
    private static final Map<String, String> SHAPE_SAVED_JOBS =
            new TreeMap<>(Map.of("SelectType", "select/cons_tres", "SwitchType", "switch/none"));

    /** It follows the other files, and is no change of its own. */
    private static final Pattern MARKER = Pattern.compile("(?<=" + Slinky.MARKER_SETTING + "=)slurmstack-[0-9a-f]{16}");

    void find() {
        if (!before.spec().gate().equals(after.spec().gate())) {
            changes.add(Effect.HARMLESS, "gate", "changes", "The gate runs again, with other jobs.");
        }
        before.slurm().ifPresent(old -> after.slurm().ifPresent(next -> compare(old, next)));
    }

    private void compare(SlurmModel old, SlurmModel next) {
        if (!old.version().equals(next.version())) {
            boolean possible = next.version().serves(old.version());
            changes.add(
                    possible ? Effect.RESTARTS_DAEMONS : Effect.REFUSED,
                    "Slurm",
                    Change.fromTo(old.version(), next.version()),
                    possible
                            ? "The database is upgraded, then the controller, and then each worker when its jobs have ended. There is no way back, so back up first."
                            : "A release of Slurm reads only its own state and that of the three before it, so `up` stops before it changes a daemon.");
        }
        Pair.of(texts(old), texts(next))
                .filter(Pair::differs)
                .forEach(file -> changes.add(
                        Effect.RESTARTS_DAEMONS,
                        file.name(),
                        what(file),
                        "Slurm reconfigures, which restarts slurmctld and each slurmd in place. Running jobs go on."));
        Set<String> kept =
                next.lines("PartitionName").stream().map(ConfLine::subject).collect(Collectors.toSet());
        old.lines("PartitionName").stream()
                .map(ConfLine::subject)
                .filter(name -> !kept.contains(name)
                        && !(before.pools().containsKey(name) && !after.pools().containsKey(name)))
                .forEach(name -> changes.add(
                        Effect.ENDS_JOBS,
                        "partitions." + name,
                        "is removed",
                        "Slurm ends the jobs of a partition that it no longer has."));
        Set<String> hosts = next.staticNodes().keySet();
        List<String> gone = old.staticNodes().keySet().stream()
                .filter(host -> !hosts.contains(host))
                .toList();
        if (!gone.isEmpty()) {
            changes.add(
                    Effect.ENDS_JOBS,
                    "externalNodes",
                    "loses " + Words.some(Hostlist.compress(gone)),
                    "Slurm ends the jobs on a node that it no longer has.");
        }
        SHAPE_SAVED_JOBS.forEach((key, usual) -> changes.ifChanged(
                Effect.ENDS_JOBS,
                "slurmConf." + key,
                old.setting(key).orElse(usual),
                next.setting(key).orElse(usual),
                "Slurm may lose every job, running or pending, when this plugin changes."));
    }

    /** The files of the Slurm release. What else is mounted beside them is no setting of Slurm's. */
    private static Map<String, String> texts(SlurmModel cluster) {
        return cluster.files().entrySet().stream()
                .filter(file -> !file.getValue().holder().object().kind().equals("Secret"))
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        file -> MARKER.matcher(file.getValue().text()).replaceAll("")));
    }

    /** Keys, and no values: a setting may hold a password. */
    private static String what(Pair<String> file) {
        if (file.before().isEmpty() || file.after().isEmpty()) {
            return file.before().isEmpty() ? "is added" : "is removed";
        }
        List<String> keys = file.name().equals(SlurmModel.CONF)
                ? Pair.of(lines(file.before().get()), lines(file.after().get()))
                        .filter(Pair::differs)
                        .map(Pair::name)
                        .toList()
                : List.of();
        return keys.isEmpty() ? "changes" : "changes in " + Words.some(keys);
    }

    private static Map<String, List<List<ConfLine.Setting>>> lines(String text) {
        return ConfLine.parseAll(text).stream()
                .filter(line -> !line.settings().isEmpty())
                .collect(Collectors.groupingBy(
                        line -> line.settings().get(0).key()
                                + (Stream.of("PartitionName", "NodeName", "NodeSet")
                                                .anyMatch(line::startsWith)
                                        ? "=" + line.subject()
                                        : ""),
                        Collectors.mapping(ConfLine::settings, Collectors.toList())));
    }
}
