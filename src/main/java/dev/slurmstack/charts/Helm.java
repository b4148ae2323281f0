package dev.slurmstack.charts;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.ToolFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code helm} program. No command here talks to a cluster. */
public record Helm(Path program, Map<String, String> environment) {
    /** Helm renders for this version where the program creates no cluster. */
    public static final String ASSUMED_KUBERNETES = "1.35";

    /** Helm ran to its end, and said no. */
    public static final class Refused extends ToolFailure {
        private static final long serialVersionUID = 1L;

        Refused(String message) {
            super(message);
        }
    }

    public List<KubeObject> template(Release release, String kubernetesVersion) {
        List<String> command = new ArrayList<>(List.of(
                "template",
                "--namespace=" + release.namespace(),
                "--kube-version=" + kubernetesVersion,
                "--include-crds",
                "--skip-tests",
                "--values=-"));
        command.addAll(locate(release.chart()));
        command.addAll(List.of("--", release.name(), release.chart().reference()));
        // Values may hold secrets, so they go by a pipe and never to disk.
        return Manifests.read(
                        "release " + release.name(),
                        run(command, release.values().toString()))
                .stream()
                .map(located -> release.postRender().applied(located.object().inNamespace(release.namespace())))
                .toList();
    }

    /** Downloads the chart's archive into the folder. */
    public void pull(Chart chart, Path folder) {
        List<String> command = new ArrayList<>(List.of("pull", "--destination=" + folder));
        command.addAll(locate(chart));
        command.addAll(List.of("--", chart.reference()));
        run(command, "");
    }

    private static List<String> locate(Chart chart) {
        return Stream.of(
                        chart.repository().map(url -> "--repo=" + url),
                        chart.version().map(version -> "--version=" + version))
                .flatMap(Optional::stream)
                .toList();
    }

    private String run(List<String> arguments, String input) {
        Exec.Result result = Exec.of(program, arguments.toArray(String[]::new))
                .withOnly(environment)
                .with(Map.of("KUBECONFIG", "/dev/null"))
                .reading(input)
                .run();
        if (!result.succeeded()) {
            String message = result.err()
                    .lines()
                    .dropWhile(line -> !line.startsWith("Error"))
                    .filter(line -> !line.isBlank() && !line.startsWith("Use --debug"))
                    .map(String::strip)
                    .reduce((first, second) -> first + " " + second)
                    .orElse(result.lastLine())
                    .replaceFirst("^Error: ", "");
            throw result.status() == 1 ? new Refused(message) : new ToolFailure(message);
        }
        return result.out();
    }
}
