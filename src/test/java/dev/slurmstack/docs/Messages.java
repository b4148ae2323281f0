package dev.slurmstack.docs;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.tools.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;

/** Looks for the messages that a page quotes in the product's source. */
final class Messages {
    /** What varies in a message, and the marks at which the product joins the parts of one. */
    private static final Pattern GAP =
            Pattern.compile("<[^>]*>|\\.\\.\\.|…|\\b[A-Z][A-Z_]*\\b|\\S*[\\d/]\\S*|[.:;?](\\s|$)|\\n| {2,}");

    private static final String SOURCE = sourceIn("src/main", "policies/src", "policies/mvn-launcher", "slurmstack");

    private Messages() {}

    /** The code in these files and folders, with the pieces of each long string joined. */
    static String sourceIn(String... places) {
        return Stream.of(places)
                .map(Path::of)
                .flatMap(place -> Files.isDirectory(place) ? Folders.files(place).stream() : Stream.of(place))
                .filter(file -> file.getFileName().toString().matches("[^.]*|.*\\.(java|py|sh|ya?ml)"))
                .map(file -> TextFiles.read(file, TextFiles.MEBIBYTE))
                .collect(Collectors.joining("\n"))
                .replaceAll("\"\\s*+(\\+\\s*+|f)?\"", "")
                .replace("\\\"", "\"");
    }

    /** Its quotations of our messages, but for the output of an example, which is held against the real one. */
    static List<Node> quoted(Page page) {
        List<FencedCodeBlock> outputs = Example.of(page).stream()
                .flatMap(example -> example.output().stream())
                .toList();
        return Stream.<Node>concat(
                        page.each(FencedCodeBlock.class)
                                .filter(block -> block.getInfo().matches("text|") && !outputs.contains(block)),
                        page.each(BlockQuote.class))
                .filter(quote -> Page.note(quote, "message of").isEmpty())
                .toList();
    }

    static Stream<String> faults(Page page) {
        return quoted(page).stream()
                .flatMap(quote -> faults(
                                quote instanceof FencedCodeBlock block ? block.getLiteral() : Page.textOf(quote))
                        .map(fault -> page.placeOf(quote) + ": " + fault));
    }

    private static Stream<String> faults(String message) {
        List<String> runs = GAP.splitAsStream(message)
                .map(run -> run.replaceAll("^\\W+|\\W+$", ""))
                .filter(run -> run.contains(" "))
                .toList();
        return runs.isEmpty()
                ? Stream.of("it has no two fixed words to look for.")
                : runs.stream().filter(run -> !SOURCE.contains(run)).map(run -> "the source lacks \"" + run + "\".");
    }
}
