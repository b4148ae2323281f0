package dev.slurmstack.feature.users;

import dev.slurmstack.data.Words;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import java.util.List;
import java.util.Optional;

/** Checks that a user is the same person, with the same home, on login and in a job. */
record IdentityCheck(Session session, UsersFeature.Keys keys) {
    private static final String IDENTITY = "echo \"$1=$(id -un) $(id -u) $(id -G)\"";

    Verdict of(String name) {
        var check = new Verdict.Of("user", name);
        StackSpec spec = session.spec();
        Optional<String> srun = spec.pools().keySet().stream()
                .filter(pool -> spec.pools().get(pool).isWorker() && session.admits(pool, name))
                .flatMap(pool ->
                        session.idleNodes(pool).stream().limit(1).map(node -> session.srun(pool, List.of(node))))
                .findFirst();
        String inJob = Words.shellWord(IDENTITY + "; cat \"$2\"");
        Exec.Result ran = session.run(
                name,
                """
                sh -c %s - login
                echo "home=$HOME"
                file=$(mktemp ~/.slurmstack-verify.XXXXXX) || exit
                trap 'rm -f "$file"' EXIT
                echo shared=yes >"$file"
                echo writes=yes
                """.formatted(Words.shellWord(IDENTITY))
                        + srun.map(start -> start + " sh -c " + inJob + " - job \"$file\"")
                                .orElse(""));
        Sight seen = Sight.read(name, ran.out());
        String home = UsersFeature.homeOf(spec, name).orElseThrow();
        if (!isAsWritten(name, seen.fact("login")) || !seen.fact("home").equals(home)) {
            return check.failed(
                    "Login knows this user as \""
                            + (seen.fact("login").isEmpty()
                                    ? Session.said(ran)
                                    : seen.fact("login") + " " + seen.fact("home"))
                            + "\".",
                    "Run `pulumi up`, and read the login pod's log: the image may have that name or id already.");
        } else if (seen.fact("writes").isEmpty()) {
            return check.failed(
                    "Cannot write to " + home + ": " + Session.said(ran),
                    "Make that folder on the file server, owned by uid "
                            + keys.users().get(name).uid() + ".");
        } else if (srun.isEmpty() || Session.foundNodesTaken(ran)) {
            return check.skipped(
                    "Right on login. No job was run, because no worker that admits this user is idle.",
                    "Run it again when one is.");
        } else if (seen.fact("job").isEmpty()) {
            return check.failed(
                    "A job failed: " + Session.said(ran),
                    "Look at `sacctmgr show associations`, and at the logs of deployment/slurm-keeper.");
        } else if (!isAsWritten(name, seen.fact("job"))) {
            return check.failed(
                    "A job runs as \"" + seen.fact("job") + "\".",
                    "A worker reads a new user within two minutes. After that, read its log.");
        }
        return seen.fact("shared").isEmpty()
                ? check.failed(
                        "A job does not see a file that login wrote to " + home + ".",
                        "Put the home on a file system that login and every worker mount.")
                : check.passed("Has the same ids and the same " + home + " on login and in a job.");
    }

    /** @param identity the name, the uid and then every group id */
    private boolean isAsWritten(String name, String identity) {
        UserSpec user = keys.users().get(name);
        List<String> words = List.of(identity.split(" "));
        return identity.startsWith(name + " " + user.uid() + " ")
                && user.groups().stream()
                        .allMatch(
                                group -> words.contains(keys.groups().get(group).toString()));
    }
}
