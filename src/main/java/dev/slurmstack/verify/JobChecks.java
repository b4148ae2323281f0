package dev.slurmstack.verify;

import dev.slurmstack.spec.PartitionSpec;
import dev.slurmstack.tools.Exec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Checks that jobs run, and are recorded. */
record JobChecks(Session session) {
    private static final String READ_LOGS =
            "Read Slurm's reason, and then the logs of slurm-controller-0 and of the worker.";

    /** @param sight what the job saw, if one ran */
    record Run(Verdict verdict, Optional<Sight> sight) {
        Run(Verdict verdict) {
            this(verdict, Optional.empty());
        }
    }

    /** @param gres the accelerator of which it asks for one */
    Run onPartition(String partition, Optional<String> gres, String command) {
        var check = new Verdict.Of("job", partition);
        Optional<String> user = session.userFor(partition);
        List<Session.Node> nodes = session.nodes().stream()
                .filter(node -> node.partition().equals(partition))
                .toList();
        if (user.isEmpty()) {
            return new Run(check.skipped(
                    "No user of the stack file is in its `allowAccounts`.", "Add such a user, or try it yourself."));
        } else if (nodes.isEmpty()) {
            boolean meant = session.spec().pools().containsKey(partition)
                    && session.spec().pools().get(partition).range().min() > 0;
            return new Run(
                    meant
                            ? check.failed("Slurm has no node in it.", "Run `pulumi up`, and look at the pool's pods.")
                            : check.skipped("It has no node.", "Run it again when it has one."));
        } else if (nodes.stream().noneMatch(Session.Node::isInService)) {
            return new Run(check.failed("None of its nodes is in service.", "Mend the nodes that are named above."));
        }
        String asked = gres.map(name -> " --gres=" + name + ":1").orElse("");
        Exec.Result accepted =
                session.run(user.get(), "sbatch --test-only " + session.options(partition) + asked + " --wrap true");
        if (!accepted.succeeded()) {
            return new Run(check.failed(
                    "Slurm refuses a plain job of " + user.get() + ": " + Session.said(accepted), READ_LOGS));
        }
        Verdict busy = check.skipped(
                "Slurm would accept a job of " + user.get() + ". None was run, because no node is idle.",
                "Run it again when one is.");
        List<String> idle = session.idleNodes(partition).stream().limit(1).toList();
        if (idle.isEmpty()) {
            return new Run(busy);
        }
        Exec.Result ran = session.run(user.get(), session.srun(partition, idle) + asked + " " + command);
        if (!ran.succeeded()) {
            return new Run(
                    Session.foundNodesTaken(ran)
                            ? busy
                            : check.failed("A job on " + idle.get(0) + " failed: " + Session.said(ran), READ_LOGS));
        }
        return new Run(
                check.passed("A job of " + user.get() + " ran on " + idle.get(0) + "."),
                Optional.of(Sight.read(partition, ran.out())));
    }

    /** Empty where no partition could ever take such a job. */
    Optional<Verdict> acrossTwoNodes() {
        Map<String, Long> sizes =
                session.nodes().stream().collect(Collectors.groupingBy(Session.Node::partition, Collectors.counting()));
        List<String> wide = session.spec().partitionNames().stream()
                .filter(name -> sizes.getOrDefault(name, 0L) > 1
                        && session.userFor(name).isPresent())
                .filter(name -> Optional.ofNullable(session.spec().partitions().get(name))
                                .flatMap(PartitionSpec::maxNodes)
                                .orElse(2)
                        > 1)
                .toList();
        for (String partition : wide) {
            var check = new Verdict.Of("two-nodes", partition);
            List<String> two = session.idleNodes(partition).stream().limit(2).toList();
            if (two.size() == 2) {
                Exec.Result ran = session.run(
                        session.userFor(partition).orElseThrow(),
                        session.srun(partition, two) + " printenv SLURMD_NODENAME");
                if (ran.succeeded() && ran.out().lines().toList().containsAll(two)) {
                    return Optional.of(check.passed("One job ran on " + String.join(" and ", two) + "."));
                } else if (!Session.foundNodesTaken(ran)) {
                    return Optional.of(
                            check.failed(
                                    Session.said(ran),
                                    "Workers must reach each other and the login pods on every port. Look for a NetworkPolicy or a firewall."));
                }
            }
        }
        return wide.stream().findFirst().map(partition -> new Verdict.Of("two-nodes", partition).noIdleNode());
    }
}
