package dev.slurmstack.docs;

import dev.slurmstack.cli.Slurmstack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the subcommands and flags that a page names against the command line's own model. */
final class Commands {
    /** Flags of Pulumi's and of Slurm's that a page may name without their program. */
    private static final Set<String> OF_OTHER_PROGRAMS = Set.of(
            "--debug",
            "--policy-pack",
            "--refresh",
            "--show-secrets",
            "--skip-preview",
            "--account",
            "--conf",
            "--constraint",
            "--exclusive",
            "--gres",
            "--mem",
            "--nodelist",
            "--partition",
            "--qos",
            "--sockets-per-node",
            "--time");

    private static final CommandLine ROOT = Slurmstack.commandLine();
    private static final Map<String, CommandLine> SUBCOMMANDS = ROOT.getSubcommands();
    private static final Pattern FLAG = Pattern.compile("--?[a-zA-Z].*");

    private Commands() {}

    static Stream<String> faults(Page page) {
        Stream<String> inSpans = page.each(Code.class)
                .flatMap(span -> ofSpan(span.getLiteral()).map(fault -> page.placeOf(span) + ": " + fault));
        Stream<String> inBlocks = page.each(FencedCodeBlock.class)
                .flatMap(block -> block.getLiteral()
                        .replace("\\\n", " ")
                        .lines()
                        .filter(line -> block.getInfo().matches("sh|bash|shell") || line.startsWith("$ "))
                        .flatMap(Commands::ofLine)
                        .map(fault -> page.placeOf(block) + ": " + fault));
        return Stream.concat(inSpans, inBlocks);
    }

    private static Stream<String> ofSpan(String span) {
        String first = span.split("[ =]", 2)[0];
        if (first.matches("--[a-z].*")) {
            boolean known = OF_OTHER_PROGRAMS.contains(first)
                    || SUBCOMMANDS.values().stream().anyMatch(command -> option(command, first) != null);
            return known
                    ? Stream.empty()
                    : Stream.of("no subcommand has " + first + ". Name another program's flag with that program.");
        }
        return ofLine(SUBCOMMANDS.containsKey(first) ? "slurmstack " + span : span);
    }

    private static Stream<String> ofLine(String line) {
        return Stream.of(line.replaceFirst("(^| )#.*", "").split(" \\|+( |$)|&&|;|\\$\\("))
                .map(command ->
                        command.replaceAll("[\\[\\]()\"]", "").strip().replaceFirst("^(\\$ +)?([A-Z_]+=\\S* +)*", ""))
                .map(command -> List.of(command.split("[ =]+")))
                .filter(words -> words.size() > 1 && words.get(0).matches("(.*/)?slurmstack"))
                .flatMap(words -> ofArguments(words.subList(1, words.size())).stream());
    }

    private static List<String> ofArguments(List<String> words) {
        String name = words.get(0);
        CommandLine command = FLAG.matcher(name).matches() ? ROOT : SUBCOMMANDS.get(name);
        if (command == null) {
            return name.matches("[A-Z]+") ? List.of() : List.of("slurmstack has no subcommand " + name + ".");
        }
        List<String> faults = new ArrayList<>();
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            OptionSpec option = option(command, word);
            if (option == null && FLAG.matcher(word).matches()) {
                faults.add(command.getCommandName() + " has no " + word + ".");
            } else if (option != null && option.type().isEnum() && at + 1 < words.size()) {
                Stream.of(words.get(at + 1).split("\\|"))
                        .filter(value -> value.matches("[a-z]+"))
                        .filter(value -> Stream.of(option.type().getEnumConstants())
                                .noneMatch(constant -> constant.toString().equalsIgnoreCase(value)))
                        .forEach(value -> faults.add(name + " " + word + " does not take " + value + "."));
            }
        }
        return faults;
    }

    private static OptionSpec option(CommandLine command, String flag) {
        return command.getCommandSpec().optionsMap().get(flag);
    }
}
