package dev.slurmstack.rehearsal;

import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.data.Words;
import dev.slurmstack.plan.ExistingPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.rehearsal.cluster.LocalCluster;
import dev.slurmstack.rehearsal.providers.AwsStandIn;
import dev.slurmstack.rehearsal.providers.KubernetesStandIn;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Home;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.Toolbox;
import dev.slurmstack.wire.PluginServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that a {@code pulumi} command needs around it: the tools, a local cluster, the stand-ins and a clean environment. */
public final class Stage implements AutoCloseable {
    /**
     * @param real whether Pulumi's own Kubernetes provider installs the real charts
     * @param policyConfig the file of levels and waivers, if there is one
     */
    public record Options(
            boolean real,
            ChartDirectory charts,
            boolean offline,
            Optional<Path> policyConfig,
            Toolbox tools,
            Consumer<String> progress) {}

    private final Sandbox sandbox = new Sandbox();
    private final Options options;
    private final Path pulumi;
    private final LocalCluster cluster;
    private final AwsStandIn aws;
    private final Optional<KubernetesStandIn> kubernetes;
    private final Map<String, String> environment;

    public Stage(Plan plan, Options options) {
        this.options = options;
        try {
            Toolbox tools = options.tools();
            Function<Tool, Path> require = tool -> tools.require(tool, options.progress());
            pulumi = require.apply(Tool.PULUMI);
            Optional<Helm> helm = Optional.of(new Helm(require.apply(Tool.HELM), tools.environment()));
            Stream.of(Tool.ETCD, Tool.API_SERVER, Tool.SCHEDULER, Tool.CONTROLLER_MANAGER)
                    .forEach(require::apply);
            if (options.real()) {
                Path provider = RealProvider.find(tools, pulumi, options.offline(), options.progress());
                Folders.script(
                        sandbox.folder("bin").resolve(RealProvider.PROGRAM),
                        "#!/bin/sh\nexec " + Words.shellWord(provider.toString()) + " \"$@\"\n");
            }
            ChartDirectory charts = LocalCharts.gather(
                    sandbox,
                    plan,
                    new ChartRenderer(options.charts(), helm, options.offline()),
                    options.real(),
                    options.progress());

            options.progress().accept("Starting etcd, the API server, the scheduler and the controller manager");
            boolean tolerates = plan.existing()
                    .map(ExistingPlan::extendedResourceToleration)
                    .orElse(true);
            cluster = new LocalCluster(
                    sandbox,
                    new ControlPlane(
                            sandbox,
                            require,
                            tolerates ? Set.of(ControlPlane.Admission.EXTENDED_RESOURCE_TOLERATION) : Set.of()));
            supplyDeclared(plan);

            environment = Isolation.environment(
                    sandbox,
                    tools,
                    cluster.controlPlane().access(),
                    plan.existing().map(ExistingPlan::context));
            environment.put(
                    ChartDirectory.VARIABLE, charts.folder().orElseThrow().toString());
            options.policyConfig()
                    .ifPresent(file -> environment.put(
                            PolicyConfig.VARIABLE, file.toAbsolutePath().toString()));
            aws = new AwsStandIn(cluster);
            var renderer = new ChartRenderer(
                    charts, helm.map(found -> new Helm(found.program(), Map.copyOf(environment))), true);
            kubernetes =
                    options.real() ? Optional.empty() : Optional.of(new KubernetesStandIn(cluster.api(), renderer));
            environment.put(
                    "PULUMI_DEBUG_PROVIDERS",
                    "aws:" + serve(aws)
                            + kubernetes
                                    .map(standIn -> ",kubernetes:" + serve(standIn))
                                    .orElse(""));
        } catch (RuntimeException e) {
            sandbox.close();
            throw e;
        }
    }

    /** Gives an existing cluster what its stack file says that it has. */
    public void supplyDeclared(Plan plan) {
        plan.existing().ifPresent(existing -> {
            existing.declared().forEach(cluster.api()::apply);
            plan.pools()
                    .forEach(pool ->
                            cluster.nodes().set(pool.name(), pool.nodes().nodes()));
        });
    }

    /** The port on which the plugin is served until the stage is closed. */
    int serve(io.grpc.BindableService plugin) {
        var server = new PluginServer(plugin);
        sandbox.onClose(server::close);
        return server.port();
    }

    /** The CLI, for the project in the folder. */
    public Engine engine(Path project, Map<String, String> moreVariables) {
        return new Engine(
                sandbox, Exec.of(pulumi).in(project).withOnly(environment).with(moreVariables));
    }

    /** The argument of {@code --policy-pack}. A current CLI without its Java host can only start the launcher itself. */
    String policyPack(String engineVersion) {
        String host = "pulumi-language-java";
        boolean hasHost = new Toolbox(environment).onPath(host).isPresent()
                || Files.exists(Folders.real(pulumi).resolveSibling(host));
        boolean takesProgram = Integer.parseInt(engineVersion.split("\\.")[1]) >= 255;
        return Home.folder()
                .resolve(takesProgram && !hasHost ? "policies/mvn-launcher" : "policies")
                .toString();
    }

    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    Options options() {
        return options;
    }

    public Sandbox sandbox() {
        return sandbox;
    }

    public LocalCluster cluster() {
        return cluster;
    }

    public AwsStandIn aws() {
        return aws;
    }

    /** Empty when the real provider is used. */
    Optional<KubernetesStandIn> kubernetes() {
        return kubernetes;
    }

    @Override
    public void close() {
        sandbox.close();
    }
}
