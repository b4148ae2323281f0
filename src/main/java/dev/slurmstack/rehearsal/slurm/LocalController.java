package dev.slurmstack.rehearsal.slurm;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.tools.Daemon;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import dev.slurmstack.tools.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A slurmctld with no workers and no authentication, which listens on loopback only. */
public final class LocalController implements AutoCloseable {
    private static final AtomicInteger SERIAL = new AtomicInteger();
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    /** Makes the daemon believe that its host is localhost: it can be told to listen only on its host's own address. */
    private static final List<String> AS_LOCALHOST =
            List.of("--uts", "sh", "-c", "hostname localhost && exec \"$@\"", "sh");

    private final Sandbox sandbox;
    private final SlurmInstall slurm;
    private final Map<String, String> environment;
    private final Daemon daemon;

    /**
     * Returns once the daemon answers, or has exited.
     *
     * @param files by name; slurm.conf holds only what is to be tried, and the rest is added here
     */
    public LocalController(Sandbox sandbox, SlurmInstall slurm, Map<String, String> files) {
        this.sandbox = sandbox;
        this.slurm = slurm;
        String name = "slurm-" + SERIAL.incrementAndGet();
        Path folder = sandbox.folder(name);
        List<String> prefix = prefix();
        int port = Daemon.freePort();
        files.forEach((file, text) -> sandbox.write(
                name + "/" + file,
                file.equals("slurm.conf")
                        ? base(folder, prefix.isEmpty() ? address() : "127.0.0.1", port) + text
                        : text));
        environment = new HashMap<>(slurm.environment());
        environment.putAll(Map.of(
                "SLURM_CONF",
                folder.resolve("slurm.conf").toString(),
                "PATH",
                Objects.toString(System.getenv("PATH"), "/usr/bin:/bin")));
        daemon = sandbox.serve(
                name,
                Exec.of(prefix)
                        .followedBy(List.of(slurm.slurmctld().toString(), "-D", "-i"))
                        .in(folder)
                        .withOnly(environment));
        // Not a client's ping: that retries for seconds when the daemon has just exited.
        if (!Waits.until(
                START_LIMIT,
                () -> !daemon.process().isAlive() || daemon.output().contains("Running as primary controller"))) {
            throw new ToolFailure("slurmctld was not ready within " + START_LIMIT.toSeconds() + " s");
        }
    }

    /** The address of this host's name. It is read from /etc/hosts, so that no name server is asked. */
    private static String address() {
        String host = Exec.of(List.of("uname", "-n")).run().out().strip();
        return TextFiles.read(Path.of("/etc/hosts"), 64 * TextFiles.MEBIBYTE)
                .lines()
                .map(line -> List.of(line.replaceFirst("#.*", "").strip().split("\\s+")))
                .filter(words -> words.contains(host) && words.get(0).contains("."))
                .map(words -> words.get(0))
                .findFirst()
                .orElse("");
    }

    private static List<String> prefix() {
        if (address().startsWith("127.")) {
            return List.of();
        }
        return Stream.of(List.of("unshare"), List.of("unshare", "--map-current-user", "--keep-caps"))
                .map(start ->
                        Stream.concat(start.stream(), AS_LOCALHOST.stream()).toList())
                .filter(prefix -> Toolbox.ofThisProcess().onPath("unshare").isPresent()
                        && Exec.of(prefix).followedBy(List.of("true")).run().succeeded())
                .findFirst()
                .orElseThrow(
                        () -> new ToolFailure(
                                "slurmctld cannot be held to loopback here: the host's name is not a loopback address, and `unshare --uts` is not allowed"));
    }

    private String base(Path folder, String address, int port) {
        return String.join(
                "\n",
                "ClusterName=rehearsal",
                "SlurmctldHost=localhost(" + address + ")",
                "SlurmctldPort=" + port,
                "SlurmdPort=" + Daemon.freePort(),
                "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny",
                "SlurmUser=" + System.getProperty("user.name"),
                "AuthType=auth/none",
                "CredType=cred/none",
                "StateSaveLocation=" + ConfLine.written(folder.toString()),
                "SlurmctldPidFile=" + ConfLine.written(folder.resolve("pid").toString()),
                "SelectType=select/cons_tres",
                "ProctrackType=proctrack/linuxproc",
                "MailProg=/bin/true",
                "MpiDefault=none",
                slurm.pluginDir()
                        .map(dir -> "PluginDir=" + ConfLine.written(dir.toString()))
                        .orElse(""),
                // Older versions hide nodes that are not powered up.
                slurm.version().has(SlurmVersion.BLOCKS) ? "" : "PrivateData=cloud",
                "");
    }

    /** What slurmctld said as it exited; empty while it runs. */
    public Optional<String> refusal() {
        return daemon.process().isAlive()
                ? Optional.empty()
                : Optional.of(daemon.output()
                        .lines()
                        .filter(line -> line.matches(".*(fatal|unrecognized key|Parse error).*"))
                        .map(line -> line.replaceFirst(".*?(fatal|error): ", ""))
                        .distinct()
                        .reduce((first, second) -> first + "; " + second)
                        .orElseGet(() -> new Exec.Result(1, log(), "").lastLine()));
    }

    public String log() {
        return daemon.output();
    }

    /** Runs one of Slurm's client programs against it. */
    public Exec.Result ask(String program, String... arguments) {
        return sandbox.run(Exec.of(slurm.clients().resolve(program), arguments)
                .in(daemon.log().getParent())
                .withOnly(environment));
    }

    /** The nodes on which Slurm would start the job. None is submitted. */
    public Optional<Hostlist> place(String partition, int nodes) {
        return Pattern.compile("on nodes (\\S+)")
                .matcher(ask("sbatch", "--test-only", "--partition=" + partition, "--nodes=" + nodes, "--wrap=true")
                        .output())
                .results()
                .findFirst()
                .map(match -> Hostlist.parse(match.group(1)));
    }

    @Override
    public void close() {
        daemon.kill();
    }
}
