package dev.slurmstack.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.junit.jupiter.api.Test;

/**
 * What the README and {@code docs/} name exists. {@link DocExamplesTest} runs their examples.
 *
 * <ul>
 *   <li>A relative link leads to a file, and its anchor to a heading. {@code docs/README.md} links to every page.
 *   <li>In code spans and shell blocks, {@code slurmstack check --strict} and {@code check --strict} name a real
 *       subcommand and its own flags. A flag alone in a span is one of ours, so write another program's with its
 *       program, as {@code sbatch --qos}.
 *   <li>In {@code docs/troubleshooting.md}, a {@code text} block or a block quote is a message of ours, unless
 *       {@code <!-- message of: Slurm -->} stands before it. What varies is written as {@code <pool>}, in capitals or
 *       as {@code ...}, or has a digit or a slash. Each run of words between those stands in the source.
 * </ul>
 */
class DocsTest {
    private static final List<Page> PAGES = Page.all();
    private static final Map<Path, Set<String>> ANCHORS =
            PAGES.stream().collect(Collectors.toMap(Page::path, Page::anchors));
    private static final Pattern VARIABLE = Pattern.compile("SLURMSTACK_[A-Z_]+");

    @Test
    void everyLinkLeadsSomewhere() {
        assertThat(PAGES.stream().flatMap(DocsTest::brokenLinks)).isEmpty();
    }

    @Test
    void aBrokenLinkIsFound() {
        assertThat(brokenLinks(page("[a](java.md#outputs) [b](java.md#output) [c](jva.md) [d](https://example.com)")))
                .containsExactly("docs/page.md: java.md#output", "docs/page.md: jva.md");
        assertThat(page("# `pools.NAME`\n## Up, and down\n## Up, and down").anchors())
                .containsExactlyInAnyOrder("poolsname", "up-and-down", "up-and-down-1");
    }

    @Test
    void theIndexListsEveryPage() {
        Page index = Page.read(Path.of("docs/README.md"));
        Set<Path> listed = index.links().map(index::fileOf).collect(Collectors.toSet());
        assertThat(PAGES.stream().map(Page::path))
                .as("pages that docs/README.md does not link to")
                .filteredOn(path -> !path.endsWith("README.md") && !listed.contains(path))
                .isEmpty();
    }

    @Test
    void everySubcommandAndFlagExists() {
        assertThat(PAGES.stream().flatMap(Commands::faults)).isEmpty();
    }

    @Test
    void aWrongSubcommandOrFlagIsFound() {
        assertThat(Commands.faults(page("""
                        `check --strict`, `--offline`, `sbatch --wrap`, `render --strict`, `--ofline`

                        ```sh
                        helm template --debug x | ./slurmstack check -f - [--format json|markdown] | grep -v x
                        A=1 slurmstack deploy # --none
                        ```
                        """)))
                .containsExactly(
                        "docs/page.md:1: render has no --strict.",
                        "docs/page.md:1: no subcommand has --ofline. Name another program's flag with that program.",
                        "docs/page.md:3: check --format does not take markdown.",
                        "docs/page.md:3: slurmstack has no subcommand deploy.");
    }

    @Test
    void everyVariableOfOursExists() {
        String source = Messages.sourceIn("src/main", "src/test/java", "policies/src", "slurmstack", ".github", ".ci");
        assertThat(PAGES.stream()
                        .flatMap(page -> page.each(Code.class))
                        .flatMap(span -> VARIABLE.matcher(span.getLiteral()).results())
                        .map(MatchResult::group))
                .isNotEmpty()
                .allMatch(source::contains);
    }

    @Test
    void everyMessageThatTroubleshootingQuotesIsInTheSource() {
        Page page = Page.read(Path.of("docs/troubleshooting.md"));
        assertThat(Messages.quoted(page)).isNotEmpty();
        assertThat(Messages.faults(page)).isEmpty();
    }

    @Test
    void aMisquotedMessageIsFound() {
        assertThat(Messages.faults(page("""
                        > <file>: holds no Kubernetes object, so nothing would be checked.

                        ```text
                        nodes/a.yaml: holds no Kubernetes object, so nothing will be checked.
                        ```

                        > NAME ...

                        <!-- message of: Slurm -->
                        > These words are not ours.
                        """)))
                .containsExactly(
                        "docs/page.md:3: the source lacks \"holds no Kubernetes object, so nothing will be checked\".",
                        "docs/page.md:7: it has no two fixed words to look for.");
    }

    private static Stream<String> brokenLinks(Page page) {
        return page.links().filter(link -> !leadsSomewhere(page, link)).map(link -> page.path() + ": " + link);
    }

    private static boolean leadsSomewhere(Page page, String link) {
        Path file = page.fileOf(link);
        return link.contains("#")
                ? ANCHORS.getOrDefault(file, Set.of()).contains(link.substring(link.indexOf('#') + 1))
                : Files.exists(file);
    }

    private static Page page(String text) {
        return Page.of(Path.of("docs/page.md"), text);
    }
}
