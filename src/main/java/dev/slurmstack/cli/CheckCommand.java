package dev.slurmstack.cli;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.read.ManifestReader;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Runs every rule on a stack file, or on plain manifests and a Node list. It needs no engine.",
        footer = {
            "  slurmstack check stacks/dev.yaml",
            "  helm template slurm ./slurm | slurmstack check --nodes nodes.yaml -f -"
        })
final class CheckCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON,
        SARIF
    }

    private static final String STANDARD_INPUT = "-";

    @Parameters(paramLabel = "STACK.yaml", arity = "0..1", description = "The stack file.")
    private Optional<Path> stack = Optional.empty();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "MANIFESTS",
            description = "A file of Kubernetes objects, a folder of them, or - for standard input. May be repeated.")
    private List<String> manifests = new ArrayList<>();

    @Option(
            names = "--nodes",
            paramLabel = "NODES",
            description = "The output of `kubectl get nodes -o yaml`. A stack's pools are held against it.")
    private List<String> nodes = new ArrayList<>();

    @Option(
            names = "--extended-resource-toleration",
            description = "The API server runs that admission plugin. On EKS's nodes this is assumed.")
    private boolean tolerates;

    @Option(
            names = "--strict",
            description = "Fail also when something could not be checked, apart from the AWS account.")
    private boolean strict;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or sarif.")
    private Format format = Format.TEXT;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        if (stack.isEmpty() && manifests.isEmpty()) {
            throw new BadInput("There is nothing to check. Give a stack file, or manifests with -f.");
        }
        if (Stream.concat(nodes.stream(), manifests.stream())
                        .filter(STANDARD_INPUT::equals)
                        .count()
                > 1) {
            throw new BadInput("Standard input can be read only once. Put the Node list in a file.");
        }
        Optional<StackFile> file = stack.map(StackFile::read);
        Preflight preflight = common.preflight();
        ModelBuilder model = file.map(preflight::plan).map(preflight::read).orElseGet(ModelBuilder::new);
        nodes.stream()
                .flatMap(CheckCommand::files)
                .forEach(name -> read(name, text -> {
                    ManifestReader.readNodes(shown(name), text, model);
                    return 0;
                }));
        int objects = manifests.stream()
                .flatMap(CheckCommand::files)
                .mapToInt(name -> read(
                        name,
                        text -> ManifestReader.read(shown(name), text, model)
                                + (file.isPresent() && isEmptyList(text) ? 1 : 0)))
                .sum();
        if (!manifests.isEmpty() && objects == 0) {
            // As when the helm before the pipe has failed.
            throw new BadInput(
                    Words.some(manifests.stream().map(CheckCommand::shown).toList())
                            + ": holds no Kubernetes object, so nothing would be checked.");
        }
        if (tolerates) {
            model.extendedResourceToleration();
        }
        Report judged = Judge.judge(model, strict ? preflight.config().strict() : preflight.config());
        // Not in SARIF, where it would mark every pull request.
        Report report = file.map(read -> preflight.withAccount(judged, read)).orElse(judged);
        common.out()
                .println(
                        switch (format) {
                            case TEXT -> Terminal.painted(report.text());
                            case JSON -> report.toJson().toPrettyString();
                            case SARIF ->
                                Sarif.of(judged, file, manifests.isEmpty() ? "" : manifests.get(0))
                                        .toPrettyString();
                        });
        return report.refuses() ? Slurmstack.FAILED : Slurmstack.FINE;
    }

    private static int read(String name, Function<String, Integer> reader) {
        String text = text(name);
        try {
            return reader.apply(text);
        } catch (BadInput e) {
            throw ToolNoise.explain(shown(name), text, e);
        }
    }

    private static Stream<String> files(String name) {
        return Files.isDirectory(Path.of(name))
                ? Folders.files(Path.of(name)).stream()
                        .map(Path::toString)
                        .filter(file -> file.matches("(?i).*\\.(ya?ml|json)"))
                : Stream.of(name);
    }

    static String shown(String name) {
        return name.equals(STANDARD_INPUT) ? "standard input" : name;
    }

    static String text(String name) {
        try {
            return name.equals(STANDARD_INPUT)
                    ? TextFiles.read(shown(name), System.in, Manifests.MOST_BYTES)
                    : TextFiles.read(Path.of(name), Manifests.MOST_BYTES);
        } catch (IOException e) {
            throw new BadInput(shown(name), 0, "cannot be read: " + e.getMessage());
        }
    }

    /** What kubectl prints for a cluster that has none of a kind. Beside a stack, that is an answer. */
    private static boolean isEmptyList(String text) {
        return text.length() < 1024 && (text.contains("items: []") || text.contains("\"items\": []"));
    }
}
