package dev.slurmstack.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream that is long enough to be read in parts gives what a reading from the top gives. */
class LongStreamTest {
    private static String repeated(String document) {
        return IntStream.range(0, 1000)
                .mapToObj(number -> "number: " + number + "\npadding: " + "x".repeat(100) + "\n" + document)
                .collect(joining());
    }

    private static List<Yaml> read(String text) {
        return YamlReader.flatMap("long.yaml", text, List::of);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "---\n",
                "kept: |+\n  ---\n  text\n\n---\n",
                "a: &a [1, 2]\nb: *a\n---\n# only a comment\n---\n---\n",
                "...\n%YAML 1.2\n---\n",
                "...\n---\n",
                "text: \"\uD83D\uDE00 over\n  two lines\"\n--- # a comment\n{json: true}\n---\n"
            })
    void valuesAndLinesAreTheSame(String document) {
        String text = repeated(document);

        assertThat(read(text)).hasSizeGreaterThanOrEqualTo(1000).isEqualTo(YamlReader.documents("long.yaml", text));
    }

    @Test
    void theFirstFaultIsNamedWithItsLine() {
        String text = repeated("---\n") + "a: 1\na: 2\n---\n" + repeated("b: [\n---\n");

        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("long.yaml:3002")
                .hasMessageContaining("first given on line 3001");
    }

    @Test
    void theLimitOnAliasesHoldsForTheWholeFile() {
        String text = repeated("a: &a [" + "1, ".repeat(40) + "]\nb: [" + "*a, ".repeat(40) + "]\n---\n");

        assertThatThrownBy(() -> read(text)).isInstanceOf(BadInput.class).hasMessageContaining("aliases expand");
    }
}
