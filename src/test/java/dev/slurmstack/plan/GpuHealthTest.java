package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The prolog as it is deployed, with stand-ins for nvidia-smi and scontrol. */
class GpuHealthTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      a-b-0 | echo 0; echo 0; echo 0; echo 0         | echo No  |
      a-b-0 | for i in 1 2 3 4; do echo [N/A]; done  | exit 2   |
      a-b-7 | echo 0; echo 0; echo 0                 | echo No  | 3 of 4 GPUs answer
      a-b-0 | echo 0; echo 12; echo 0; echo 0        | echo No  | uncorrected ECC errors
      a-b-0 | echo 0; echo 0; echo 0; echo 0         | echo Yes | a memory row could not be remapped
      a-b-0 | exit 15                                | exit 15  | nvidia-smi failed
      a-0   | exit 127                               | exit 127 |
      """)
    void drainsANodeOnlyForAFaultyGpu(String node, String gpus, String rows, String reason, @TempDir Path folder) {
        String prolog = Stacks.values(
                        Stacks.EKS
                                + "  a: {instanceType: c7i.large, size: 1}\n  a-b: {instanceType: g5.12xlarge, size: 8}\ngpuHealthCheck: true\n")
                .path("prologScripts")
                .path("10-gpu-health.sh")
                .asText();
        Folders.script(
                folder.resolve("nvidia-smi"),
                "#!/bin/sh\ncase $1 in *remapped*) " + rows + ";; *) " + gpus + ";; esac\n");
        Folders.script(folder.resolve("scontrol"), "#!/bin/sh\necho \"$*\"\n");
        Exec.Result result = Exec.of(Folders.script(folder.resolve("prolog"), prolog))
                .withOnly(Map.of("PATH", folder.toString(), "SLURMD_NODENAME", node))
                .run();
        assertThat(result.output().strip())
                .isEqualTo(
                        reason == null ? "" : "update NodeName=" + node + " State=DRAIN Reason=GPU check: " + reason);
        assertThat(result.succeeded()).isEqualTo(reason == null);
    }
}
