package dev.slurmstack.feature.users;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.slurmstack.data.Json;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.feature.accounting.AccountingFeature;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.SecretUse;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.DataSpec;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Users. Their table is a ConfigMap that pods follow as it changes, so a new user restarts no worker. */
public record UsersFeature() implements Feature, Explains, Verifies {
    private static final String TABLE = "slurm-users";
    private static final int MOST_VERIFIED = 25;

    public record Keys(
            @Key(value = "The people who may log in and run jobs, by user name.", form = Form.USER)
            Map<String, UserSpec> users,

            @Key(
                    value = "The ids of Unix groups, by name. A user joins one by listing it.",
                    form = Form.USER,
                    min = 1000)
            Map<String, Integer> groups,

            @Key("Lets users from a directory such as LDAP log in to the login pods, through SSSD.")
            Optional<SssdSpec> sssd) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    static Keys of(StackSpec spec) {
        return spec.keys(Keys.class);
    }

    /** Where a user's home is: on a mount that login and every worker share, if there is one. */
    static Optional<String> homeOf(StackSpec spec, String user) {
        Stream<DataSpec.Claim> onAll = spec.login().data().existingDataClaims().stream()
                .filter(claim -> !claim.readOnly()
                        && spec.pools().values().stream()
                                .filter(PoolSpec::isWorker)
                                .allMatch(
                                        pool -> pool.data().existingDataClaims().contains(claim)));
        List<String> shared = Stream.concat(spec.homeClaims().stream(), onAll)
                .map(DataSpec.Claim::mountPath)
                .toList();
        return of(spec).users()
                .get(user)
                .home()
                .or(() -> (shared.contains("/home")
                                ? Optional.of("")
                                : shared.stream().findFirst())
                        .map(mount -> mount + "/home/" + user));
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        new UserChecks(spec, of(spec), mistakes).checkUsers();
        of(spec).sssd()
                .ifPresent(sssd -> sssd.secret()
                        .check(spec, mistakes, "sssd", "`conf`, ", sssd.conf().isPresent()));
    }

    @Override
    public Map<String, String> users(StackSpec spec) {
        return of(spec).users().entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        user -> user.getValue().defaultAccount().orElse("")));
    }

    /** Each user's accounts, the default first. */
    public static Map<String, List<String>> accountsOf(StackSpec spec) {
        Map<String, List<String>> accounts = new TreeMap<>();
        of(spec).users().forEach((name, user) -> accounts.put(name, user.allAccounts()));
        return accounts;
    }

    private static Optional<SecretUse> sssd(Site site) {
        return of(site.spec()).sssd().map(sssd -> SecretUse.of(sssd.secret(), sssd.conf(), "slurm-sssd", "sssd.conf"));
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        sssd(site).flatMap(secret -> secret.assumed(site.namespace())).ifPresent(needs.assumed()::add);
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        return Stream.of(Bundle.ofSlurm("users", scope -> {
            digest(site.spec()).ifPresent(digest -> {
                Map<String, String> files = table(site.spec());
                files.put("digest", digest);
                scope.object("users", KubeObject.configMap(site.namespace(), TABLE, files));
            });
            sssd(site).ifPresent(secret -> secret.declareGiven(scope, "sssd", site.namespace()));
        }));
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        slurm.values().setAll(obj("sssd", sssd(site).map(secret -> obj("secretRef", secret))));
        slurm.wanted().setAll(obj("usersDigest", digest(site.spec())));
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        if (of(site.spec()).users().isEmpty() || !pod.kind().hasShells()) {
            return Extras.NONE;
        }
        boolean login = pod.kind() == SlurmPod.Kind.LOGIN;
        String sshd = "AuthorizedKeysFile .ssh/authorized_keys /etc/ssh/authorized_keys.d/%u\n"
                + (sssd(site).isEmpty() ? "PasswordAuthentication no\nKbdInteractiveAuthentication no\n" : "");
        return Extras.mounted(
                        Extras.configMap(TABLE),
                        Extras.at("users", "/opt/slurmstack/users").withReadOnly(true))
                .plus(Extras.step(
                        "10-users.sh",
                        Scripts.with(Map.of("MAKE_HOMES", Boolean.toString(login)), getClass(), "sync-users.sh")))
                .plus(Extras.values(obj("extraSshdConfig", sshd)).onlyIf(login));
    }

    /** A pod writes it down once it has applied the table, and the gate waits for that. */
    private static Optional<String> digest(StackSpec spec) {
        return of(spec).users().isEmpty() ? Optional.empty() : Optional.of(Json.digest(obj("table", table(spec))));
    }

    private static Map<String, String> table(StackSpec spec) {
        Keys keys = of(spec);
        Map<String, String> files = new TreeMap<>();
        BiConsumer<String, String> line = (file, text) -> files.merge(file, text + "\n", String::concat);
        keys.groups()
                .forEach((group, gid) -> line.accept(
                        "group",
                        group + ":x:" + gid + ":"
                                + keys.users().keySet().stream()
                                        .filter(name ->
                                                keys.users().get(name).groups().contains(group))
                                        .collect(joining(","))));
        keys.users().forEach((name, user) -> {
            line.accept(
                    "passwd",
                    name + ":x:" + user.uid() + ":" + user.uid() + "::"
                            + homeOf(spec, name).orElseThrow() + ":/bin/bash");
            line.accept("group", name + ":x:" + user.uid() + ":");
            line.accept("shadow", name + ":*:::::::");
            user.sshKeys().forEach(key -> line.accept("keys." + name, key.strip()));
            // With accounting, the database gives each user's jobs their account.
            user.defaultAccount()
                    .filter(account -> AccountingFeature.of(spec).isEmpty())
                    .ifPresent(account -> line.accept(
                            "profile",
                            "if [ \"$(id -u)\" = " + user.uid() + " ]; then export SBATCH_ACCOUNT=" + account
                                    + " SALLOC_ACCOUNT=" + account + " SLURM_ACCOUNT=" + account + "; fi"));
        });
        return files;
    }

    @Override
    public void explain(Changes changes) {
        new UserChanges(of(changes.before().spec()), of(changes.after().spec()), changes).find();
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        // Each takes a job, so a long list is sampled evenly.
        List<String> names = List.copyOf(of(session.spec()).users().keySet());
        int step = (names.size() - 1) / MOST_VERIFIED + 1;
        return IntStream.iterate(0, index -> index < names.size(), index -> index + step)
                .mapToObj(names::get)
                .map(new IdentityCheck(session, of(session.spec()))::of);
    }
}
