package dev.slurmstack.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.spec.StackFile;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AsPeopleWriteTest {
    private static final String NODES = """
            apiVersion: v1
            kind: Node
            metadata: {name: n1, labels: {rack: 010, fast: true, cuda: 12.10}}
            status: {allocatable: {cpu: 4, memory: 8Gi, pods: 10}}
            """;
    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: p, annotations: {note: größe}}
            spec:
              nodeSelector: {rack: "010", fast: "true", cuda: "12.10"}
              containers: [{name: a, image: "a:1.0.0", resources: {requests: {memory: 16Gi}}}]
            """;

    @TempDir
    Path folder;

    enum Saved {
        WITH_BOM(text -> ("\uFEFF" + text).getBytes(StandardCharsets.UTF_8)),
        CRLF(text -> text.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_8)),
        BY_POWERSHELL(text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE)),
        UTF_16_BIG_ENDIAN(text -> text.getBytes(StandardCharsets.UTF_16)),
        AMONG_EMPTY_DOCUMENTS(
                text -> ("---\n# nothing\n---\n" + text + "\n---\n...\n").getBytes(StandardCharsets.UTF_8)),
        AS_JSON_WITH_TABS(text -> Stacks.yaml(text.replaceAll("(010|12\\.10)(?!\")", "\"$1\""))
                .toPrettyString()
                .replace("\n  ", "\n\t")
                .getBytes(StandardCharsets.UTF_8));

        private final Function<String, byte[]> bytes;

        Saved(Function<String, byte[]> bytes) {
            this.bytes = bytes;
        }
    }

    private Exec.Result check(Function<String, byte[]> bytes) {
        return Cli.run(
                "check",
                "--nodes",
                TextFiles.write(folder.resolve("nodes"), bytes.apply(NODES)),
                "-f",
                TextFiles.write(folder.resolve("pod"), bytes.apply(POD)));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.EnumSource
    void howAFileIsSavedChangesNothing(Saved saved) {
        String prod = Stacks.text("prod");
        assertThat(StackFile.read(TextFiles.write(folder.resolve("prod"), saved.bytes.apply(prod)))
                        .spec())
                .isEqualTo(Stacks.file(prod).spec());
        Exec.Result plain = check(text -> text.getBytes(StandardCharsets.UTF_8));
        assertThat(plain.out()).contains("[pod-resources]").doesNotContain("[pod-placement]");
        assertThat(check(saved.bytes)).isEqualTo(plain);
    }

    @Test
    void anchorsAndMergeKeysAreTheSameAsWritingItOut() {
        String merged = "x-small: &small {instanceType: c7i.large, size: 1}\n" + Stacks.EKS
                + "  a: *small\n  b: {size: 2, <<: *small}\n";
        assertThat(Stacks.file(merged).spec())
                .isEqualTo(Stacks.file(Stacks.EKS
                                + "  a: {instanceType: c7i.large, size: 1}\n  b: {instanceType: c7i.large, size: 2}\n")
                        .spec());
    }

    @Test
    void whereTheKeyTakesTextItIsReadAsWritten() {
        StackSpec spec = Stacks.file(Stacks.EKS.replace("\"1.35\"", "1.30")
                        + "  a: {instanceType: c7i.large, size: 1, labels: {a: true, b: 010, c: 1.10, d: no}}\n")
                .spec();
        assertThat(spec.eks().orElseThrow().version()).isEqualTo("1.30");
        assertThat(spec.pools().get("a").labels()).isEqualTo(Map.of("a", "true", "b", "010", "c", "1.10", "d", "no"));
        assertThat(Stacks.values(Stacks.EKS + "values: {slurm: {defaultMode: 0755, ratio: 0.50, tag: 1.2}}")
                        .toString())
                .contains("\"defaultMode\":493,\"ratio\":0.5,\"tag\":1.2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            login: {shmSize: 16GB}                            | Did you mean 16Gi?
            login: {replicas: 010}                            | no leading zero
            protect: yes                                      | Use true or false
            name: again                                       | duplicate key name, first given on line 1
            values: {slurm: {image: {tag: 1.30}}}             | Write "1.30"
            values: {slurm: {image: {tag: 20261201}}}         | Write "20261201"
            values: {slurm: {id: 010}}                        | the octal number 8
            values: {slurm: {enabled: no}}                    | Write true or false, or "no"
            login: {values: {metadata: {labels: {a: true}}}}  | must be text
            """)
    void whatCouldBeMisreadIsRefusedWithTheCause(String line, String cause) {
        assertThatThrownBy(() -> Stacks.file(Stacks.EKS + line))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith("stacks/test.yaml:5: ")
                .hasMessageContaining(cause);
    }

    @Test
    void eachLimitIsNamedWhenItIsPassed() {
        String laughs = IntStream.range(1, 40)
                .mapToObj(level -> "a%d: &a%d [*a%3$d, *a%3$d, *a%3$d]".formatted(level, level, level - 1))
                .collect(Collectors.joining("\n", "a0: &a0 x\n", ""));
        Map.of(
                        "#".repeat(StackFile.MOST_BYTES + 1),
                        "limit of 4 MiB",
                        "[".repeat(100_000),
                        "limit of 100 levels",
                        "a: " + "{a: ".repeat(100_000),
                        "limit of 100 levels",
                        laughs,
                        "aliases expand past the limit",
                        Stacks.EKS + "externalNodes: {a: {names: 'n[1-9999][1-9999][1-9999]', cpus: 1, memory: 1Gi}}",
                        "limit of 1048576 names")
                .forEach((text, limit) -> {
                    Exec.Result result = Cli.run("check", TextFiles.write(folder.resolve("big.yaml"), text));
                    assertThat(result.status()).isEqualTo(2);
                    assertThat(result.err()).contains(limit);
                });
    }
}
