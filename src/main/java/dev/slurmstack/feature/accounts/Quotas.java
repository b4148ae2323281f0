package dev.slurmstack.feature.accounts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Accounts and QOS in the words of sacctmgr, as {@code quotas.py} reads them. The keeper owns the fields that stand
 * here, and leaves every other to the admin.
 */
record Quotas(Teams teams, List<String> gresTypes) {
    /** Parents first, since that is the order in which a tree can be made or rearranged. */
    ArrayNode accounts() {
        return arr(teams.accounts().keySet().stream()
                .sorted(Comparator.comparing((String name) -> teams.lineOf(name).size())
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> obj("name", name, "fields", fields(teams.accounts().get(name))))
                .toArray());
    }

    ArrayNode qos() {
        return arr(new TreeSet<>(teams.qos().keySet())
                .stream()
                        .map(name -> obj(
                                "name", name, "fields", fields(name, teams.qos().get(name))))
                        .toArray());
    }

    Map<String, String> fields(AccountSpec account) {
        Map<String, String> fields = new TreeMap<>();
        account.parent().ifPresent(parent -> fields.put("Parent", parent));
        account.share().ifPresent(share -> fields.put("Fairshare", share.toString()));
        account.maxJobs().ifPresent(jobs -> fields.put("GrpJobs", jobs.toString()));
        putResources(fields, "GrpTRES", account.maxCpus(), account.maxGpus());
        if (!account.qos().isEmpty()) {
            fields.put("QOS", String.join(",", new TreeSet<>(account.qos())));
            fields.put("DefaultQOS", account.qos().get(0));
        }
        return fields;
    }

    private Map<String, String> fields(String name, QosSpec qos) {
        Map<String, String> fields = new TreeMap<>();
        if (qos.priority() > 0) {
            fields.put("Priority", Integer.toString(qos.priority()));
        }
        qos.maxMinutes().ifPresent(minutes -> fields.put("MaxWall", minutes.toString()));
        qos.maxJobsPerUser().ifPresent(jobs -> fields.put("MaxJobsPerUser", jobs.toString()));
        putResources(fields, "MaxTRESPerUser", qos.maxCpusPerUser(), qos.maxGpusPerUser());
        if (!qos.preempts().isEmpty()) {
            fields.put("Preempt", String.join(",", new TreeSet<>(qos.preempts())));
        }
        if (teams.isPreempted(name)) {
            fields.put("PreemptMode", qos.whenPreempted().name().toLowerCase(Locale.ROOT));
            fields.put("GraceTime", Long.toString(qos.graceTime().toSeconds()));
        }
        return fields;
    }

    /** Slurm refuses a cap on a kind of device that the cluster lacks. */
    private void putResources(
            Map<String, String> fields, String limit, Optional<Integer> cpus, Optional<Integer> devices) {
        cpus.ifPresent(count -> fields.put(limit + "=cpu", count.toString()));
        devices.ifPresent(count -> gresTypes.forEach(gres -> fields.put(limit + "=gres/" + gres, count.toString())));
    }
}
