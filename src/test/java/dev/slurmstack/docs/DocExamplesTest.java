package dev.slurmstack.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.policy.rules.PolicyConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every {@code yaml} block of the README and of {@code docs/} is a stack file that passes {@code check}, offline.
 *
 * <p>A block with a top-level {@code name} or {@code extends} is a whole file in {@code stacks/}. Any other is a
 * fragment, and must pass when it extends one of the stacks in {@code src/test/resources/doc-bases}. A
 * {@code {file: PATH}} that does not exist gets a stand-in. An HTML comment before the block changes that:
 *
 * <ul>
 *   <li>{@code <!-- example: over stacks/npu.yaml -->} names the file that the fragment extends.
 *   <li>{@code <!-- example: not a stack -->} marks other YAML.
 *   <li>{@code <!-- example: refused -->}, or {@code refused as lab.yaml}, says that it is refused, and that the next
 *       {@code text} block is the output. That block may wrap lines, begin with a {@code $} command, and have
 *       {@code ...} for what it leaves out.
 *   <li>{@code <!-- example: policy config -->} marks a {@code json} block that is read as the policies' settings.
 * </ul>
 *
 * <p>{@code -Dpage=scaling.md} checks the stack files of one page.
 */
class DocExamplesTest {
    private static final String MISSPELT = "protec: true\n";

    static Stream<Example> examples() {
        return Page.all().stream()
                .filter(page -> page.path().toString().endsWith(System.getProperty("page", "")))
                .flatMap(page -> Example.of(page).stream());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void anExampleDoesWhatItsPageSays(Example example) {
        assertThat(example.fault()).as(example.place()).isEmpty();
    }

    @Test
    void thePoliciesTakeTheSettingsThatAreShown(@TempDir Path folder) {
        List<FencedCodeBlock> blocks = Page.all().stream()
                .flatMap(page -> page.each(FencedCodeBlock.class))
                .filter(block -> Page.note(block, "example").equals(Optional.of("policy config")))
                .toList();
        assertThat(blocks).isNotEmpty().allSatisfy(block -> {
            Path file = TextFiles.write(folder.resolve("config.json"), block.getLiteral());
            assertThatCode(() -> PolicyConfig.read(file)).doesNotThrowAnyException();
        });
    }

    @Test
    void aWrongExampleIsFound() {
        assertThat(fault("", MISSPELT, "")).contains("does not pass", "protec");
        assertThat(fault("", "slurmConf: {SchedulerType: sched/none}\n", "")).contains("[slurm-starts]");
        assertThat(fault("refusd", MISSPELT, "")).contains("is none that");
    }

    @Test
    void aRefusalMustHappenAndBeShownAsItIsPrinted() {
        assertThat(fault("refused as a.yaml", MISSPELT, "$ ./slurmstack check a.yaml\na.yaml:1: ... protect?"))
                .isEmpty();
        assertThat(fault("refused as a.yaml", MISSPELT, "a.yaml:2: ...")).contains("a.yaml:1:");
        assertThat(fault("refused", MISSPELT, "...")).contains("must be refused");
        assertThat(fault("refused over stacks/dev.yaml", "protect: true\n", "... 0 mandatory ..."))
                .contains("must be refused");
    }

    private static String fault(String note, String yaml, String output) {
        String page = "<!-- example: " + note + " -->\n```yaml\n" + yaml + "```\n\n```text\n" + output + "\n```\n";
        return Example.of(Page.of(Path.of("page.md"), page)).get(0).fault().orElse("");
    }
}
