package dev.slurmstack.policy.network;

import static java.util.stream.Collectors.groupingBy;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The connections between Slurm's daemons and its users' commands. */
public final class SlurmFlows {
    /** Linux's ephemeral ports, on which srun listens unless SrunPortRange is set. */
    private static final Ports EPHEMERAL = new Ports("TCP", 32_768, 60_999);

    private static final Pattern RANGE = Pattern.compile("([0-9]{1,5})(?:-([0-9]{1,5}))?");
    private static final List<String> PROGRAMS = List.of("slurmctld", "slurmd", "slurmdbd", "slurmrestd", "login");

    private final Map<String, List<Workload>> byProgram;
    private final Optional<SlurmModel> settings;
    private final List<Flow> flows = new ArrayList<>();

    private SlurmFlows(Map<String, List<Workload>> byProgram, Optional<SlurmModel> settings) {
        this.byProgram = byProgram;
        this.settings = settings;
    }

    /** With one controller, all of Slurm's pods are its own. With several, those of its namespace are, if it is alone there. */
    public static List<Flow> of(ClusterModel model) {
        Map<Workload, String> programs = new IdentityHashMap<>();
        List<Workload> all =
                model.workloads().stream().filter(Workload::causesPods).toList();
        all.forEach(workload -> programOf(workload.pod()).ifPresent(program -> programs.put(workload, program)));
        boolean single = programs.values().stream().filter("slurmctld"::equals).count() == 1;
        Function<String, String> clusterOf = namespace -> single ? "" : namespace;
        Map<String, List<SlurmModel>> settings = model.slurm().stream()
                .filter(slurm -> slurm.file(SlurmModel.CONF).isPresent())
                .collect(groupingBy(slurm -> clusterOf.apply(slurm.file(SlurmModel.CONF)
                        .orElseThrow()
                        .holder()
                        .object()
                        .namespace())));
        List<Flow> flows = new ArrayList<>();
        all.stream()
                .filter(programs::containsKey)
                .collect(groupingBy(
                        workload -> clusterOf.apply(workload.namespace()), TreeMap::new, groupingBy(programs::get)))
                .forEach((cluster, byProgram) -> {
                    if (byProgram.getOrDefault("slurmctld", List.of()).size() <= 1) {
                        flows.addAll(new SlurmFlows(
                                        byProgram,
                                        settings.getOrDefault(cluster, List.of()).stream()
                                                .findFirst())
                                .list());
                    }
                });
        return flows;
    }

    private static Optional<String> programOf(Pod pod) {
        return PROGRAMS.stream()
                .filter(program -> pod.runs(program).isPresent())
                .findFirst()
                .or(() -> pod.runs("sackd").map(found -> "login"));
    }

    private List<Flow> list() {
        connect("slurmd", "slurmctld", "for workers to register", true);
        connect("slurmctld", "slurmd", "to start jobs", true);
        connect("login", "slurmctld", "to submit jobs", true);
        connect("login", "slurmd", "for srun to start tasks", true);
        connect("slurmrestd", "slurmctld", "for the REST API", true);
        connect("slurmctld", "slurmdbd", "for accounting", true);
        connect("login", "slurmdbd", "for sacct", false);
        connect("slurmdbd", "slurmctld", "to tell of new accounts and limits", false);
        Ports srun = range("SrunPortRange").orElse(EPHEMERAL);
        String returnPath = "for tasks to answer srun (SrunPortRange)";
        for (Workload worker : of("slurmd")) {
            // Without the settings, an open range may be the one that srun uses.
            of("login")
                    .forEach(login -> flows.add(Flow.between(worker, login, srun, returnPath, settings.isPresent())));
            if (worker.replicas().orElse(2) > 1) {
                flows.add(Flow.between(worker, worker, portOf("slurmd", worker), "for jobs of several nodes", true));
                flows.add(Flow.between(worker, worker, srun, returnPath, settings.isPresent()));
            }
        }
        of("slurmctld")
                .forEach(controller -> of("login")
                        .forEach(login ->
                                flows.add(Flow.between(controller, login, srun, "to wake an srun that waits", false))));
        PROGRAMS.stream()
                .flatMap(program -> of(program).stream())
                .filter(ServiceFlows::usesClusterDns)
                .forEach(workload -> flows.add(Flow.lookup(workload, true)));
        return flows;
    }

    private void connect(String client, String server, String purpose, boolean vital) {
        of(server)
                .forEach(to -> of(client)
                        .forEach(from -> flows.add(Flow.between(from, to, portOf(server, to), purpose, vital))));
    }

    private List<Workload> of(String program) {
        return byProgram.getOrDefault(program, List.of());
    }

    private Ports portOf(String program, Workload server) {
        Optional<Ports> set = range(program.equals("slurmdbd") ? "AccountingStoragePort" : program + "Port");
        int standard = program.equals("slurmctld") ? Slinky.CONTROLLER_PORT : program.equals("slurmd") ? 6818 : 6819;
        return set.orElseGet(() -> Ports.tcp(
                settings.isPresent()
                        ? standard
                        : Ports.number(program, "TCP", server.pod()).orElse(standard)));
    }

    private Optional<Ports> range(String key) {
        return settings.flatMap(slurm -> slurm.setting(key))
                .map(RANGE::matcher)
                .filter(Matcher::matches)
                .map(found -> new Ports(
                        "TCP",
                        Integer.parseInt(found.group(1)),
                        Integer.parseInt(found.group(found.group(2) == null ? 1 : 2))))
                .filter(ports -> ports.first() <= ports.last());
    }
}
