package dev.slurmstack.rehearsal;

import dev.slurmstack.charts.Helm;
import dev.slurmstack.charts.Profiles;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** What {@code scripts/download-pinned} runs. */
public final class PinnedDownloads {
    private PinnedDownloads() {}

    public static void main(String[] arguments) throws IOException {
        Toolbox tools = Toolbox.ofThisProcess();
        try {
            var helm = new Helm(tools.require(Tool.HELM, System.err::println), tools.environment());
            Path charts = Files.createDirectories(Path.of(arguments[0], "charts"));
            Profiles.ALL.forEach(profile -> helm.pull(profile.chart(), charts));
            Path provider = RealProvider.find(
                    tools, tools.require(Tool.PULUMI, System.err::println), false, System.err::println);
            Path bin = Files.createDirectories(Path.of(arguments[0], "bin"));
            Files.copy(
                    provider,
                    bin.resolve(RealProvider.PROGRAM),
                    StandardCopyOption.COPY_ATTRIBUTES,
                    StandardCopyOption.REPLACE_EXISTING);
        } catch (ToolFailure e) {
            System.err.println("slurmstack: " + e.getMessage());
            System.exit(1);
        }
    }
}
