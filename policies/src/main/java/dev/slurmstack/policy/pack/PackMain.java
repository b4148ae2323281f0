package dev.slurmstack.policy.pack;

import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.wire.PluginServer;
import java.nio.file.Path;

/** The process that {@code policies/mvn-launcher} starts. */
public final class PackMain {
    private PackMain() {}

    /** The only argument that we read is the first: the pack's folder. */
    public static void main(String[] arguments) {
        Path configFile = Path.of(arguments[0], "config.json");
        try (var server =
                new PluginServer(new Analyzer(() -> PolicyConfig.find(configFile), ChartRenderer::fromEnvironment))) {
            System.out.println(server.port());
            System.out.flush();
            // The engine ends us. Should it die first, nothing else would.
            ProcessHandle.current().parent().orElseThrow().onExit().join();
        }
    }
}
