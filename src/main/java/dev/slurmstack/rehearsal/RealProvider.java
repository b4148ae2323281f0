package dev.slurmstack.rehearsal;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds Pulumi's own Kubernetes provider: on PATH, in Pulumi's plugin cache, or else by downloading the pinned one. */
final class RealProvider {
    static final String PROGRAM = "pulumi-resource-kubernetes";

    private static final String PLUGIN = "resource-kubernetes-v" + Pins.KUBERNETES_PROVIDER;

    private RealProvider() {}

    static Path find(Toolbox tools, Path pulumi, boolean offline, Consumer<String> progress) {
        Path usersHome =
                tools.variable("PULUMI_HOME").map(Path::of).orElse(tools.home().resolve(".pulumi"));
        Path ourHome = tools.cache().resolve(PLUGIN);
        return tools.onPath(PROGRAM)
                .or(() -> Stream.of(usersHome, ourHome)
                        .map(RealProvider::inCache)
                        .filter(Files::isExecutable)
                        .findFirst())
                .orElseGet(() -> {
                    if (offline) {
                        throw missing("it is not at hand offline");
                    }
                    progress.accept("Downloading Pulumi's Kubernetes provider " + Pins.KUBERNETES_PROVIDER + ", once");
                    tools.fillOnce(ourHome, home -> download(tools, pulumi, home));
                    return inCache(ourHome);
                });
    }

    private static Path inCache(Path pulumiHome) {
        return pulumiHome.resolve("plugins").resolve(PLUGIN).resolve(PROGRAM).toAbsolutePath();
    }

    private static void download(Toolbox tools, Path pulumi, Path home) {
        Map<String, String> environment = new HashMap<>(tools.environment());
        environment
                .keySet()
                .removeIf(name ->
                        !name.matches("(?i)PATH|(https?|no)_proxy|SSL_CERT_.*|PULUMI_PLUGIN_DOWNLOAD_URL_OVERRIDES"));
        environment.putAll(
                Map.of("HOME", home.toString(), "PULUMI_HOME", home.toString(), "PULUMI_SKIP_UPDATE_CHECK", "true"));
        Exec.Result result = Exec.of(pulumi, "plugin", "install", "resource", "kubernetes", Pins.KUBERNETES_PROVIDER)
                .withOnly(environment)
                .within(Duration.ofMinutes(10))
                .run();
        if (!result.succeeded()) {
            throw missing(result.lastLine());
        }
    }

    private static ToolFailure missing(String cause) {
        return new ToolFailure("Pulumi's Kubernetes provider " + Pins.KUBERNETES_PROVIDER + " cannot be had (" + cause
                + "). Put " + PROGRAM + " on PATH.");
    }
}
