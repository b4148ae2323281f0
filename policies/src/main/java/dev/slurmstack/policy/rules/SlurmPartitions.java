package dev.slurmstack.policy.rules;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.admit.NameForm;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** slurmctld exits on a partition that names what it does not know as it starts. */
final class SlurmPartitions implements Rule {
    @Override
    public About about() {
        return new About(
                "slurm-partitions",
                Level.MANDATORY,
                "Each partition and NodeSet names only nodes and NodeSets that slurm.conf defines, and no node or partition is defined twice.",
                "Correct the name. Dynamic workers are not known at the start: name a NodeSet with their feature.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.slurm()
                .forEach(cluster -> cluster.file(SlurmModel.CONF)
                        .filter(file -> !Unknown.in(file.text()))
                        .ifPresent(file -> check(cluster, file.holder(), verdicts)));
    }

    private static void check(SlurmModel cluster, Item holder, Verdicts verdicts) {
        Set<String> known = new HashSet<>();
        for (ConfLine line : cluster.lines("NodeName")) {
            names(line.subject(), holder, verdicts).stream().filter(name -> !known.add(name)).toList().stream()
                    .findFirst()
                    .ifPresent(name -> verdicts.fails(holder, "slurm.conf defines the node " + name + " twice."));
            if (known.size() > Hostlist.MOST_NAMES) {
                verdicts.fails(holder, "slurm.conf defines more than the limit of " + Hostlist.MOST_NAMES + " nodes.");
                return;
            }
        }
        NameForm.repeated(cluster.lines("PartitionName").stream().map(ConfLine::subject))
                .forEach(name -> verdicts.fails(
                        holder, "slurm.conf defines the partition " + name + " twice.", "Keep one of the two."));
        cluster.lines("NodeSet").forEach(line -> known.add(line.subject()));
        known.add("ALL");
        Stream.of("PartitionName", "NodeSet")
                .flatMap(key -> cluster.lines(key).stream())
                .forEach(line -> {
                    List<String> unknown = names(line.get("Nodes").orElse(""), holder, verdicts).stream()
                            .filter(name -> !known.contains(name) && !name.equalsIgnoreCase("ALL"))
                            .toList();
                    String what = line.startsWith("NodeSet") ? "NodeSet " : "partition ";
                    if (!unknown.isEmpty()
                            && cluster.conf().stream()
                                    .anyMatch(other -> other.included().isPresent() || !cluster.whole())) {
                        verdicts.notChecked(
                                holder.object().ref(),
                                "the " + what + line.subject() + " names " + Words.some(unknown)
                                        + ", which a file that we do not see may define");
                    } else if (!unknown.isEmpty()) {
                        verdicts.fails(
                                holder,
                                "The " + what + line.subject() + " names " + Words.some(unknown)
                                        + ", which is no node and no NodeSet of slurm.conf."
                                        + Suggest.nearest(
                                                        unknown.get(0),
                                                        known.stream()
                                                                .limit(5000)
                                                                .toList())
                                                .map(meant -> " Did you mean " + meant + "?")
                                                .orElse(""));
                    }
                });
    }

    private static List<String> names(String hosts, Item holder, Verdicts verdicts) {
        try {
            return Hostlist.parse(hosts).names();
        } catch (BadInput e) {
            verdicts.fails(holder, "In slurm.conf, " + e.getMessage());
            return List.of();
        }
    }
}
