package dev.slurmstack.verify;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.data.Words;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.Section;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A shell in the cluster, from which jobs are submitted as the stack's users. */
public record Session(Plan plan, Kubectl kubectl, String pod) {
    private static final Pattern BUSY = Pattern.compile("nodes are busy|Immediate execution impossible");

    /** A node in one of its partitions, with sinfo's word for its state. */
    record Node(String name, String partition, String state, String reason) {
        boolean isInService() {
            return state.matches("(idle|allocated|mixed|completing|planned)[+-]?");
        }
    }

    public StackSpec spec() {
        return plan.spec();
    }

    /** Whether a job saw it, on a pool's own partition. */
    public boolean ranOnPool(Sight sight) {
        return !sight.fact("job").isEmpty() && spec().pools().containsKey(sight.place());
    }

    public Exec.Result run(String user, String script) {
        return kubectl.run(pod, user, script);
    }

    List<Node> nodes() {
        Exec.Result listed = run("root", "sinfo --all --noheader --Node --format='node|%N|%R|%T|%E'");
        if (!listed.succeeded()) {
            throw new ToolFailure("sinfo failed: " + said(listed));
        }
        return listed.out()
                .lines()
                .filter(line -> line.startsWith("node|"))
                .map(line -> line.split("\\|", 5))
                .map(row -> new Node(row[1], row[2], row[3], row[4]))
                .toList();
    }

    /** Asked anew for each job, and once the last one of ours has left its node. */
    public List<String> idleNodes(String partition) {
        List<Node> nodes = nodes();
        for (int i = 0; i < 5 && nodes.stream().anyMatch(node -> node.state().startsWith("completing")); i++) {
            Waits.sleep(Duration.ofSeconds(1));
            nodes = nodes();
        }
        return nodes.stream()
                .filter(node ->
                        node.partition().equals(partition) && node.state().equals("idle"))
                .map(Node::name)
                .toList();
    }

    /** Whether a job of the user's may run there with the {@link #options}. */
    public boolean admits(String partition, String user) {
        return isOpen(partition)
                || spec().admittedTo(partition).stream()
                        .anyMatch(member -> member.user().equals(user)
                                && member.line().get(0).equals(accountFor(partition, user)));
    }

    public Optional<String> userFor(String partition) {
        return isOpen(partition)
                ? Optional.of(spec().users().isEmpty() ? "root" : spec().users().firstKey())
                : spec().admittedTo(partition).stream()
                        .map(Section.Membership::user)
                        .findFirst();
    }

    /** Empty for a user who has none. */
    public String accountFor(String partition, String user) {
        return namedAccount(partition).orElse(spec().users().getOrDefault(user, ""));
    }

    private boolean isOpen(String partition) {
        return Stream.ofNullable(spec().partitions().get(partition))
                .allMatch(given -> given.allowAccounts().isEmpty());
    }

    /** For a partition that admits nobody's default account. */
    private Optional<String> namedAccount(String partition) {
        return spec().admittedTo(partition).stream()
                .findFirst()
                .filter(member -> !member.line().get(0).equals(spec().users().get(member.user())))
                .map(member -> member.line().get(0));
    }

    /** The options that every job of ours has. */
    String options(String partition) {
        return Stream.concat(
                        Stream.of("--job-name=slurmstack-verify", "--partition=" + partition),
                        Stream.concat(
                                namedAccount(partition).stream().map(account -> "--account=" + account),
                                spec().gate().jobOptions().stream()))
                .map(Words::shellWord)
                .collect(joining(" "));
    }

    /** The start of a command that runs on those nodes at once, or not at all. */
    public String srun(String partition, List<String> nodes) {
        return "srun --immediate=15 --time=1 --nodes=" + nodes.size() + " --nodelist="
                + Words.shellWord(String.join(",", nodes)) + " " + options(partition);
    }

    public static boolean foundNodesTaken(Exec.Result result) {
        return !result.succeeded() && BUSY.matcher(result.err()).find();
    }

    public static String said(Exec.Result result) {
        List<String> lines = result.err()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("command terminated"))
                .toList();
        return lines.isEmpty()
                ? result.lastLine()
                : String.join(" ", lines.subList(Math.max(0, lines.size() - 3), lines.size()));
    }
}
