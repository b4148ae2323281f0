package dev.slurmstack.cli;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Words;
import dev.slurmstack.tools.ToolFailure;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point, and the one place where failures become messages and exit statuses. */
@Command(
        name = "slurmstack",
        description =
                "Checks, rehearses and verifies Slurm-on-Kubernetes stacks. Only verify and status reach a cluster, and no command touches a cloud account or your Pulumi state.",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        version = "slurmstack " + Pins.SLURMSTACK_VERSION,
        sortOptions = false,
        usageHelpWidth = 100,
        footerHeading = "%nExample:%n",
        footer = {
            "  slurmstack rehearse stacks/dev.yaml",
            "",
            "Exit status: 0 fine, or only advice; 1 refused or failed; 2 bad input or usage."
        })
public final class Slurmstack {
    static final int FINE = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    private static final List<Class<?>> COMMANDS = List.of(
            RehearseCommand.class,
            CheckCommand.class,
            RenderCommand.class,
            DiffCommand.class,
            ImagesCommand.class,
            VerifyCommand.class,
            StatusCommand.class,
            InitCommand.class);

    private Slurmstack() {}

    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        int status;
        try {
            status = execute(out, err, arguments);
        } catch (OutOfMemoryError e) {
            err.println(
                    "slurmstack: the input does not fit in Java's memory. Give it in parts, or raise -Xmx in JAVA_TOOL_OPTIONS.");
            status = BAD_INPUT;
        }
        if (out.checkError()) {
            err.println(
                    "slurmstack: standard output cannot be written, so the result is lost. Is the disk full, or the pipe closed?");
            status = BAD_INPUT;
        }
        err.flush();
        return status;
    }

    /** The subcommands that these arguments need, with their options. With no arguments, it has them all. */
    public static CommandLine commandLine(String... arguments) {
        var commands = new CommandLine(new Slurmstack());
        needed(arguments).forEach(commands::addSubcommand);
        return commands;
    }

    private static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        return commandLine(arguments)
                .setOut(out)
                .setErr(err)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        Terminal.showsColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setExpandAtFiles(false)
                .registerConverter(Path.class, Slurmstack::path)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Slurmstack::explain)
                .execute(arguments);
    }

    /** Only the one that is named, if one is: picocli takes its time over each. */
    private static List<Class<?>> needed(String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        return named.isEmpty() ? COMMANDS : named;
    }

    private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
            throws Exception {
        if (failure instanceof BadInput) {
            command.getErr().println(failure.getMessage());
            return BAD_INPUT;
        }
        if (failure instanceof InvalidPathException path) {
            command.getErr().println(unusable(path));
            return BAD_INPUT;
        }
        if (failure instanceof ToolFailure) {
            command.getErr().println("slurmstack: " + Words.visible(failure.getMessage()));
            return FAILED;
        }
        throw failure;
    }

    private static Path path(String argument) {
        try {
            return Path.of(argument);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(unusable(e));
        }
    }

    /** Java writes file names in the locale's encoding, whatever else it is told. */
    private static String unusable(InvalidPathException path) {
        return Words.visible(path.getInput()) + " cannot be a file's name in this locale, whose encoding is "
                + System.getProperty("native.encoding") + ". Set LC_ALL=C.UTF-8.";
    }
}
