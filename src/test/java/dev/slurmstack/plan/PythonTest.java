package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs src/test/python, on the oldest Python that a Slinky image may have. */
class PythonTest {
    private static final String PYTHON = "python=3.10";

    static Stream<String> modules() {
        return Folders.list(Path.of("src/test/python")).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.startsWith("test_"))
                .map(name -> name.replace(".py", ""));
    }

    private static Exec.Result python(String... arguments) {
        Path prefix = RealParts.TOOLS.cache().resolve("tools").resolve(PYTHON.replace('=', '-'));
        RealParts.TOOLS.install(prefix, List.of(PYTHON), System.err::println);
        return Exec.of(prefix.resolve("bin/python3"), "-B")
                .followedBy(List.of(arguments))
                .with(Map.of("PYTHONPATH", "src/main/python:src/test/python"))
                .run();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void passes(String module) {
        Exec.Result result = python("-m", "unittest", module);
        assertThat(result.status()).as(result.output()).isZero();
        assertThat(result.err()).containsPattern("Ran [1-9]");
    }

    @Test
    void everyModuleIsShipped() {
        assertThat(Folders.list(Path.of("src/main/python")))
                .map(file -> file.getFileName().toString())
                .filteredOn(name -> name.endsWith(".py"))
                .containsExactlyInAnyOrderElementsOf(PythonCode.FILES.keySet());
    }

    @Test
    void theProgramsReadWhatThePlanWrites() {
        String text = Samples.all().get("everything") + "gate: {jobOptions: [--qos=a], skipPartitions: [metal]}\n";
        String wanted = Stacks.object(Stacks.plan(text), "ConfigMap/" + Names.WANTED)
                .json()
                .at("/data/wanted.json")
                .asText();
        Exec.Result result =
                python("-c", "import sys, gate, keeper, wanted; print(wanted.Wanted.parse(sys.argv[1]))", wanted);
        assertThat(result.output())
                .contains(
                        "marker='slurmstack-",
                        "'pretrain': 'research'",
                        "node_sets=('slurm-worker-gpu',)",
                        "job_options=('--qos=a',)",
                        "'metal': Partition(gres='npu', memory_per_cpu=8000, has_job=False,")
                .contains("services=('slurmctld', 'slurmdbd', 'login', 'slurm-keeper')");
    }
}
