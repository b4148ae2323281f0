package dev.slurmstack.feature.accounting;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Words;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Requests;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.SecretSpec;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Waits;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Job history, accounts and limits. */
public record AccountingFeature() implements Feature, Explains, Verifies {
    private static final Resources REQUESTS = Resources.of(100, 256);
    private static final Duration DATABASE_LAG = Duration.ofSeconds(30);

    public record Keys(
            @Key(
                    "Runs slurmdbd, Slurm's accounting daemon, which keeps job history, accounts and limits in a database. Write `{}` for the defaults.")
            Optional<AccountingSpec> accounting) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    public static Optional<AccountingSpec> of(StackSpec spec) {
        return spec.keys(Keys.class).accounting();
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        of(spec).ifPresent(new AccountingChecks(spec, mistakes)::checkAccounting);
        spec.partitions()
                .forEach((name, partition) -> mistakes.addIf(
                        !partition.allowAccounts().isEmpty() && of(spec).isEmpty() && mistakes.isWhole("accounting"),
                        "partitions." + name + ".allowAccounts",
                        "needs `accounting`. Add it, or remove this."));
    }

    private static SlurmPod daemon(Site site, AccountingSpec spec) {
        return SlurmPod.service(site, SlurmPod.Kind.ACCOUNTING, spec.pod(), spec.additions());
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        of(site.spec()).ifPresent(spec -> {
            var database = new DatabasePlan(site, spec);
            SlurmPod daemon = daemon(site, spec);
            needs.daemons().add(daemon);
            needs.services().add(Requests.service(site, daemon, REQUESTS, database.requests(), 1));
            spec.password()
                    .flatMap(given -> database.password().assumed(site.namespace()))
                    .ifPresent(needs.assumed()::add);
            spec.backup()
                    .flatMap(AccountingSpec.Backup::claim)
                    .ifPresent(claim -> needs.assumed().add(site.claim(claim, "1Ti", "ReadWriteMany")));
        });
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        Stream<Bundle> database = of(site.spec()).stream()
                .filter(spec ->
                        spec.password().flatMap(SecretSpec::existingSecret).isEmpty())
                .map(spec -> new Bundle(
                        "Database",
                        "database",
                        "accounting",
                        Bundle.Phase.SERVICES,
                        new DatabasePlan(site, spec)::declare));
        return Stream.concat(
                database, of(site.spec()).flatMap(spec -> new DatabaseTls(spec).bundle(site.namespace())).stream());
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        return of(site.spec())
                .filter(spec -> pod.kind() == SlurmPod.Kind.ACCOUNTING)
                .map(spec -> new DatabaseTls(spec).mount())
                .orElse(Extras.NONE);
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        of(site.spec()).ifPresent(spec -> {
            slurm.settings().put("JobAcctGatherType", "jobacct_gather/cgroup");
            slurm.settings().put("AccountingStorageEnforce", "associations,limits,qos");
            if (!site.gresTypes().isEmpty()) {
                slurm.settings().put("AccountingStorageTRES", "gres/" + String.join(",gres/", site.gresTypes()));
            }
            ObjectNode own = obj("enabled", true, "storageConfig", new DatabasePlan(site, spec).storageConfig());
            slurm.values().set("accounting", daemon(site, spec).values(site, REQUESTS, own));
            new DatabaseTls(spec)
                    .storageParameters()
                    .ifPresent(tls -> slurm.slurmdbdSettings().put("StorageParameters", tls));
            slurm.afterLoginStarts().add(Scripts.text(getClass(), "enrol-at-login.sh"));
        });
    }

    @Override
    public void explain(Changes changes) {
        Optional<AccountingSpec> next = of(changes.after().spec());
        of(changes.before().spec())
                .ifPresentOrElse(
                        old -> new DatabaseChanges(old, changes).find(next),
                        () -> next.ifPresent(added -> changes.add(
                                Effect.HARMLESS, "accounting", "is added", "Jobs are recorded from now on.")));
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        Stream<Verdict> history = of(session.spec()).stream()
                .map(on -> seen.stream()
                        .filter(sight -> !sight.fact("job").isEmpty())
                        .findFirst()
                        .map(job -> recorded(session, job))
                        .orElseGet(new Verdict.Of("accounting", session.spec().name())::noIdleNode));
        return Stream.concat(
                history,
                of(session.spec()).flatMap(spec -> Dumps.of(session.spec(), spec)).stream()
                        .map(on -> Dumps.verify(session)));
    }

    private static Verdict recorded(Session session, Sight job) {
        var check = new Verdict.Of("accounting", job.place());
        String user = session.userFor(job.place()).orElseThrow();
        Optional<String> account =
                Optional.of(session.accountFor(job.place(), user)).filter(name -> !name.isEmpty());
        String asked = "sacct --allocations --noheader --parsable2 --format=State,Account --jobs="
                + Words.shellWord(job.fact("job"));
        Waits.until(DATABASE_LAG, () -> session.run(user, asked).out().contains("COMPLETED|"));
        Exec.Result found = session.run(user, asked);
        return found.lastLine().startsWith("COMPLETED|" + account.orElse(""))
                        && account.stream().allMatch(name -> found.lastLine().endsWith("|" + name))
                ? check.passed("sacct has job " + job.fact("job") + " as " + found.lastLine() + ".")
                : check.failed(
                        "sacct lacks job " + job.fact("job") + " as completed"
                                + account.map(name -> " under " + name).orElse("") + ": " + Session.said(found),
                        "Look at the logs of slurm-accounting-0 and of deployment/slurm-keeper.");
    }
}
