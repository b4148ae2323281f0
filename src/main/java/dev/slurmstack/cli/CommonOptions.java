package dev.slurmstack.cli;

import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.tools.Home;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where charts and the policies' settings come from. */
final class CommonOptions {
    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandLine.Model.CommandSpec command;

    @Option(
            names = "--charts",
            paramLabel = "DIR",
            description = "A folder of charts by name, unpacked or as archives. Default: SLURMSTACK_CHARTS.")
    private Optional<Path> charts = Optional.empty();

    @Option(names = "--offline", description = "Ask no repository for any chart.")
    private boolean offline;

    @Option(
            names = {"--policy-config", "--policy-pack-config"},
            paramLabel = "FILE",
            description = "Levels and waivers. Default: SLURMSTACK_POLICY_CONFIG, then policies/config.json.")
    private Optional<Path> policyConfig = Optional.empty();

    ChartRenderer renderer() {
        return ChartRenderer.of(charts.map(ChartDirectory::of).orElseGet(ChartDirectory::fromEnvironment), offline);
    }

    Optional<Path> policyConfigFile() {
        return policyConfig.or(() ->
                PolicyConfig.locate(Path.of(PolicyConfig.FILE), Home.folder().resolve(PolicyConfig.FILE)));
    }

    Preflight preflight() {
        return new Preflight(
                renderer(), policyConfigFile().map(PolicyConfig::read).orElse(PolicyConfig.DEFAULTS));
    }

    PrintWriter out() {
        return command.commandLine().getOut();
    }

    PrintWriter err() {
        return command.commandLine().getErr();
    }
}
