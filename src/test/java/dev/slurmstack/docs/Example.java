package dev.slurmstack.docs;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.spec.FileSource;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.support.Stacks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;

/**
 * A stack file in the manual. {@link DocExamplesTest} gives the conventions.
 *
 * @param note what the comment before it says
 * @param output the block that shows what {@code check} prints, for one that is meant to be refused
 */
record Example(String place, String text, String note, Optional<FencedCodeBlock> output) {
    private static final Pattern NOTE =
            Pattern.compile("(?<refused>refused)?(?: as (?<file>\\S+))? ?(?:over (?<base>\\S+))?");
    private static final Pattern WHOLE = Pattern.compile("(?m)^(name|extends):");
    private static final Pattern OF_EXISTING = Pattern.compile("\\b(existing|allocatable)");
    private static final Path EKS = Path.of("src/test/resources/doc-bases/eks.yaml");
    private static final Path EXISTING = Path.of("src/test/resources/doc-bases/existing.yaml");

    private record Outcome(boolean refused, String printed) {}

    static List<Example> of(Page page) {
        List<FencedCodeBlock> blocks = page.each(FencedCodeBlock.class).toList();
        List<Example> examples = new ArrayList<>();
        for (FencedCodeBlock block : blocks) {
            String note = Page.note(block, "example").orElse("");
            if (block.getInfo().matches("ya?ml") && !note.equals("not a stack")) {
                Optional<FencedCodeBlock> output = blocks.stream()
                        .skip(blocks.indexOf(block) + 1L)
                        .filter(next ->
                                note.startsWith("refused") && next.getInfo().matches("text|console|"))
                        .findFirst();
                examples.add(new Example(page.placeOf(block), block.getLiteral(), note, output));
            }
        }
        return examples;
    }

    /** Empty if it does what the page says. */
    Optional<String> fault() {
        Matcher told = NOTE.matcher(note);
        if (!told.matches()) {
            return Optional.of("The comment \"example: " + note + "\" is none that DocExamplesTest knows.");
        }
        Path file = Path.of(Optional.ofNullable(told.group("file")).orElse("stacks/example.yaml"));
        List<String> faults = new ArrayList<>();
        for (String whole : wholeFiles(Optional.ofNullable(told.group("base")).map(Path::of))) {
            Outcome outcome = check(file, whole);
            if (told.group("refused") == null ? !outcome.refused() : outcome.refused() && shows(outcome.printed())) {
                return Optional.empty();
            }
            faults.add(outcome.printed());
        }
        return Optional.of((told.group("refused") == null
                        ? "It does not pass check, which prints:\n"
                        : "It must be refused, with the output of the next text block. check prints:\n")
                + String.join("\n\nOver the other base:\n", faults));
    }

    /** The likelier base comes first. {@code extends} goes last, so that the lines keep their numbers. */
    private List<String> wholeFiles(Optional<Path> base) {
        if (base.isEmpty() && WHOLE.matcher(text).find()) {
            return List.of(text);
        }
        return base.map(Stream::of)
                .orElseGet(() -> OF_EXISTING.matcher(text).find() ? Stream.of(EXISTING, EKS) : Stream.of(EKS, EXISTING))
                .map(path -> text + "extends: " + path.toAbsolutePath() + "\n")
                .toList();
    }

    private static Outcome check(Path file, String whole) {
        try {
            Preflight preflight = Stacks.preflight();
            StackFile stack = StackFile.parse(file, whole, Example::fileOrStandIn);
            Report report = preflight.withAccount(preflight.check(preflight.plan(stack)), stack);
            return new Outcome(report.refuses(), report.text());
        } catch (BadInput e) {
            return new Outcome(true, e.getMessage());
        }
    }

    /** A reader's own scripts and keys are not in the repository. */
    private static String fileOrStandIn(Path file, int mostBytes) {
        String name = file.toString();
        if (Files.exists(file) || name.endsWith(".yaml")) {
            return FileSource.DISK.read(file, mostBytes);
        } else if (name.contains("key") || name.endsWith(".pub")) {
            return "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB stand-in\n";
        }
        return name.contains("sssd") ? "[sssd]\ndomains = example\n" : "#!/bin/sh\necho stand-in\n";
    }

    private boolean shows(String printed) {
        String shown =
                oneLine(output.map(FencedCodeBlock::getLiteral).orElse("").replaceAll("(?m)^\\$ .*", ""));
        return shown.matches(".*\\w.*")
                && oneLine(printed)
                        .matches(Stream.of(shown.split(" ?\\.\\.\\. ?", -1))
                                .map(Pattern::quote)
                                .collect(Collectors.joining(".*")));
    }

    private static String oneLine(String lines) {
        return lines.strip().replaceAll("\\s+", " ");
    }

    @Override
    public String toString() {
        return place;
    }
}
