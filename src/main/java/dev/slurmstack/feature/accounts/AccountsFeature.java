package dev.slurmstack.feature.accounts;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Partitions;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Accounts and limits as code. The keeper brings Slurm's database to them, so an edit restarts nothing. */
public record AccountsFeature() implements Feature, Explains, Verifies {
    public record Keys(
            @Key(
                    value =
                            "Slurm accounts by name. An account is a team or a project, with a fair share and limits. They need `accounting`.",
                    form = Form.USER)
            Map<String, AccountSpec> accounts,

            @Key(
                    value =
                            "Qualities of service (QOS) by name. A QOS is a class of job, with its own priority, limits and preemption. They need `accounting`.",
                    form = Form.USER)
            Map<String, QosSpec> qos) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        new AccountChecks(spec, Teams.of(spec), mistakes).run();
    }

    @Override
    public Stream<Membership> memberships(StackSpec spec) {
        Teams teams = Teams.of(spec);
        return teams.accountsByUser().entrySet().stream()
                .flatMap(user ->
                        user.getValue().stream().map(account -> new Membership(user.getKey(), teams.lineOf(account))));
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        Teams teams = Teams.of(site.spec());
        var quotas = new Quotas(teams, site.gresTypes());
        ObjectNode more = obj();
        teams.accountsByUser()
                .forEach((user, own) -> more.setAll(
                        obj(user, Json.when(own.size() > 1, own.stream().skip(1).toList()))));
        slurm.wanted()
                .setAll(obj(
                        "accounts",
                        Json.unlessEmpty(quotas.accounts()),
                        "qos",
                        Json.unlessEmpty(quotas.qos()),
                        "moreAccounts",
                        Json.unlessEmpty(more)));

        // Caps and charges need these, whatever else the user has Slurm count.
        if (!teams.isEmpty() && !site.gresTypes().isEmpty()) {
            slurm.flags().put("AccountingStorageTRES", "gres/" + String.join(",gres/", site.gresTypes()));
        }
        // Each weight is 0 by default. The QOS comes first, then the share, and then how long a job has waited.
        boolean ranked = teams.qos().values().stream().anyMatch(qos -> qos.priority() > 0);
        if (ranked) {
            slurm.settings().put("PriorityWeightQOS", "1000000");
        }
        if (teams.hasShares()) {
            slurm.settings().put("PriorityWeightFairshare", "100000");
            slurm.settings().put("PriorityFlags", "MAX_TRES");
        }
        if (ranked || teams.hasShares()) {
            slurm.settings().put("PriorityWeightAge", "10000");
        }
        if (teams.preempts()) {
            slurm.settings().put("PreemptType", "preempt/qos");
            slurm.settings().put("PreemptMode", "REQUEUE");
        }
    }

    /** Use is counted in CPUs by default. With these, a job that takes one GPU of four pays for a quarter of the node. */
    @Override
    public Map<String, String> addToPartition(Site site, String partition) {
        Map<String, Long> devices =
                Teams.of(site.spec()).hasShares() ? new Partitions(site).cpusForEachDevice(partition) : Map.of();
        return devices.isEmpty()
                ? Map.of()
                : Map.of(
                        "TRESBillingWeights",
                        devices.entrySet().stream()
                                .map(kind -> ",GRES/" + kind.getKey() + "=" + kind.getValue())
                                .collect(Collectors.joining("", "CPU=1", "")));
    }

    @Override
    public void explain(Changes changes) {
        new AccountChanges(
                        Teams.of(changes.before().spec()),
                        Teams.of(changes.after().spec()),
                        changes)
                .find();
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        Teams teams = Teams.of(session.spec());
        return teams.isEmpty()
                ? Stream.empty()
                : Stream.of(new LimitsCheck(
                                session, new Quotas(teams, session.plan().gresTypes()))
                        .run());
    }
}
