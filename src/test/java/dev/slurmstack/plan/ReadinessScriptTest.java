package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.ReadinessScript;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadinessScriptTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu-0 gpu idle;gpu-1 fast,gpu drained      | 0 | every worker has joined
            gpu-0 gpu idle;gpu-0 gpu idle              | 1 | pool gpu has 1 of 2 workers
            gpu-0 gpu idle;gpu-1 gpu down*             | 1 | pool gpu has 1 of 2 workers
            gpu-0 gpu idle*;gpu-big-0 gpu-big idle     | 1 | pool gpu has 0 of 2 workers
            ''                                         | 1 | does not answer
            """)
    void passesOnlyWhenEveryWorkerHasJoined(String nodes, int status, String message, @TempDir Path folder) {
        Exec.Result result = ReadinessScript.run(folder, nodes.replace(';', '\n'), "gpu=2", "empty=0");
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.out()).contains(message);
    }
}
