package dev.slurmstack.docs;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** One page of the manual, parsed. */
record Page(Path path, Node document) {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    static List<Page> all() {
        return Stream.concat(Stream.of(Path.of("README.md")), Folders.list(Path.of("docs")).stream())
                .filter(file -> file.toString().endsWith(".md"))
                .map(Page::read)
                .toList();
    }

    static Page read(Path path) {
        return of(path, TextFiles.read(path, TextFiles.MEBIBYTE));
    }

    static Page of(Path path, String text) {
        return new Page(path, PARSER.parse(text));
    }

    <T extends Node> Stream<T> each(Class<T> kind) {
        return below(document).filter(kind::isInstance).map(kind::cast);
    }

    /** The file and the line. */
    String placeOf(Node node) {
        return path + ":" + (node.getSourceSpans().get(0).getLineIndex() + 1);
    }

    /** The targets of its links and images, but for those on other sites. */
    Stream<String> links() {
        return Stream.concat(
                        each(Link.class).map(Link::getDestination),
                        each(Image.class).map(Image::getDestination))
                .filter(target -> !target.matches("[a-z]+:.*"));
    }

    Path fileOf(String link) {
        String file = link.replaceFirst("#.*", "");
        return file.isEmpty() ? path : path.resolveSibling(file).normalize();
    }

    /** As GitHub makes them: a heading that repeats gets a number. */
    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        each(Heading.class).forEach(heading -> {
            String slug = textOf(heading)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = slug;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = slug + "-" + repeat;
            }
        });
        return anchors;
    }

    /** What follows {@code LABEL:} in an HTML comment just before the block. */
    static Optional<String> note(Node block, String label) {
        String start = "<!-- " + label + ":";
        return block.getPrevious() instanceof HtmlBlock html
                        && html.getLiteral().startsWith(start)
                ? Optional.of(
                        html.getLiteral().replace(start, "").replace("-->", "").strip())
                : Optional.empty();
    }

    static String textOf(Node node) {
        return below(node).map(Page::ownText).collect(Collectors.joining());
    }

    private static String ownText(Node node) {
        if (node instanceof Text text) {
            return text.getLiteral();
        } else if (node instanceof Code code) {
            return code.getLiteral();
        } else if (node instanceof HtmlInline placeholder) {
            return placeholder.getLiteral();
        }
        return node instanceof SoftLineBreak ? " " : "";
    }

    private static Stream<Node> below(Node node) {
        return Stream.concat(
                Stream.of(node),
                Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
                        .flatMap(Page::below));
    }
}
