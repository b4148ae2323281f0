package dev.slurmstack.placing;

import static java.util.stream.Collectors.toMap;

import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** How a plan looks into the user's charts. Each is fetched and placed once, when it is first asked for. */
public final class Surveyor {
    /**
     * @param release with the user's values alone
     * @param paths where the user says that the chart takes placement
     */
    public record Request(Release release, Ground ground, Optional<List<String>> paths) {}

    private final Supplier<ChartRenderer> charts;
    private final Map<Request, CompletableFuture<Placed>> answers = new ConcurrentHashMap<>();

    private Surveyor(Supplier<ChartRenderer> charts) {
        this.charts = charts;
    }

    public static Surveyor with(ChartRenderer charts) {
        return new Surveyor(() -> charts);
    }

    /** For a command that sends nothing, and to which the user's releases do not matter. */
    public static Surveyor blind() {
        return with(ChartRenderer.PROFILES_ONLY);
    }

    /** It reads the charts that are on this machine. */
    public static Surveyor offline() {
        return new Surveyor(() -> ChartRenderer.of(ChartDirectory.fromEnvironment(), true));
    }

    /** For a program that deploys. It installs Helm if a release needs it. */
    public static Surveyor fromEnvironment() {
        return new Surveyor(() -> {
            if (!ChartRenderer.fromEnvironment().offline()) {
                Toolbox.ofThisProcess().require(Tool.HELM, progress -> {});
            }
            return ChartRenderer.fromEnvironment();
        });
    }

    /** By the releases' names. They are worked on side by side. */
    public Map<String, Placed> place(List<Request> requests) {
        List<CompletableFuture<Placed>> started = requests.stream()
                .map(request -> answers.computeIfAbsent(
                        request, key -> CompletableFuture.supplyAsync(() -> survey(key), Exec::inBackground)))
                .toList();
        try {
            return started.stream()
                    .map(CompletableFuture::join)
                    .collect(toMap(placed -> placed.release().name(), placed -> placed));
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** A sentence for each release that has been asked for, and whose chart could not be read. */
    public List<String> notHad() {
        return answers.values().stream()
                .map(CompletableFuture::join)
                .flatMap(placed -> placed.notHad().stream())
                .sorted()
                .toList();
    }

    private Placed survey(Request request) {
        Release release = request.release();
        try (var sandbox = new Sandbox()) {
            ChartRenderer renderer = charts.get();
            Helm helm = renderer.helm().orElseThrow(() -> new ToolFailure("helm is not on PATH"));
            Path chart = fetch(release.chart(), renderer, helm, sandbox);
            var placer = new Placer(
                    release,
                    request.ground(),
                    values -> rendered(
                            helm,
                            new Release(release.name(), release.namespace(), Chart.at(chart), values),
                            request.ground().kubernetesVersion()),
                    () -> Knob.of(ChartFiles.read(chart)));
            return request.paths().map(placer::byHand).orElseGet(placer::byItself);
        } catch (ToolFailure e) {
            return new Placed(
                    Placer.at(request.paths().orElse(Placer.TOP_LEVEL), release, request.ground()),
                    Room.NONE,
                    Optional.of(
                            "The chart of releases." + release.name() + " cannot be read, so where its pods go and the"
                                    + " room that workers leave for them are not known: "
                                    + e.getMessage().replaceFirst("\\.$", "") + "."));
        }
    }

    private static Path fetch(Chart named, ChartRenderer renderer, Helm helm, Sandbox sandbox) {
        Chart chart = renderer.directory().resolve(named);
        if (chart.isLocal()) {
            return Optional.of(Path.of(chart.reference()))
                    .filter(Files::exists)
                    .orElseThrow(() -> new ToolFailure("there is no " + chart));
        }
        String remedy = "Put it in the folder of --charts or " + ChartDirectory.VARIABLE;
        if (renderer.offline()) {
            throw new ToolFailure(chart + " is not at hand offline. " + remedy);
        }
        try {
            helm.pull(chart, sandbox.folder("chart"));
        } catch (ToolFailure e) {
            throw new ToolFailure(e.getMessage() + ". " + remedy + ", or try again", e);
        }
        return Folders.list(sandbox.folder("chart")).get(0);
    }

    /** Only the chart's own refusal is an answer. A Helm that was killed or timed out must not change what is sent. */
    private static Optional<List<KubeObject>> rendered(Helm helm, Release release, String kubernetesVersion) {
        try {
            return Optional.of(helm.template(release, kubernetesVersion));
        } catch (Helm.Refused | BadInput e) {
            return Optional.empty();
        }
    }
}
