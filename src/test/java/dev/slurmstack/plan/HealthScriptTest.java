package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script as it is deployed, on a stand-in root folder, with stand-ins for Slurm's commands and nvidia-smi. */
class HealthScriptTest {
    private static final String SCRIPT =
            Stacks.values(Stacks.EKS + """
              gpu: {instanceType: g6e.xlarge, size: 1}
              trn: {instanceType: trn1.32xlarge, efa: true, size: 1}
            storage: {home: {efs: {}, mountPath: /home}}
            healthChecks:
              scripts: {my-own: 'cat "$ROOT/own" 2>/dev/null || exit 0; exit 3'}
            """).at("/prologScripts/10-health.sh").asText();
    private static final String SOUND = """
            mkdir -p bin dev home tmp var/spool/slurmd sys/devices/virtual/neuron_device/neuron0/stats/hardware
            touch dev/neuron{0..15}
            for i in {1..8}; do mkdir -p sys/class/infiniband/$i/ports/1; echo '4: ACTIVE' >sys/class/infiniband/$i/ports/1/state; done
            program() { printf '#!/bin/bash\\n%s\\n' "$2" >"bin/$1"; chmod +x "bin/$1"; }
            program nvidia-smi 'echo 0'
            program df 'echo 40%'
            program scontrol 'echo "${@:3}"'
            state() { program sinfo "f=\\${*: -1}; f=\\${f#*=}; f=\\${f/\\%T/$1}; echo \\"\\${f/\\%E/$2}\\""; }
            state idle none
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      gpu-0 | prolog_slurmd | 0 | true                                      |
      trn-0 | prolog_slurmd | 0 | true                                      |
      gpu-0 | prolog_slurmd | 1 | program nvidia-smi 'echo 7'               | State=DRAIN Reason=Health check gpus: uncorrected ECC errors
      gpu-0 | epilog_slurmd | 0 | program nvidia-smi 'exit 15'              | State=DRAIN Reason=Health check gpus: nvidia-smi failed
      trn-0 | periodic      | 0 | rm dev/neuron3                            | State=DRAIN Reason=Health check devices: 15 of 16 /dev/neuron* exist
      trn-0 | periodic      | 0 | cd sys/devices/*/*/*/*/*; echo 2 >mem_ecc_uncorrected | State=DRAIN Reason=Health check devices: uncorrected ECC errors
      trn-0 | periodic      | 0 | echo DOWN >sys/class/infiniband/2/ports/1/state | State=DRAIN Reason=Health check efa: 7 of 8 interfaces are active
      gpu-0 | periodic      | 0 | program stat 'exit 1'                     | State=DRAIN Reason=Health check mounts: /home does not answer
      gpu-0 | periodic      | 0 | program df 'echo 96%'                     | State=DRAIN Reason=Health check disk: /tmp is 96% full
      gpu-0 | periodic      | 0 | printf 'a\\n"b" $(c)\\n\\n' >own          | State=DRAIN Reason=Health check my-own: b $(c)
      gpu-0 | periodic      | 0 | touch own                                 | State=DRAIN Reason=Health check my-own: status 3
      gpu-0 | periodic      | 0 | state drained 'Health check disk: full'   | State=UNDRAIN
      gpu-0 | periodic      | 0 | state drained 'Active checks are running' | State=UNDRAIN
      gpu-0 | periodic      | 0 | state drained 'Active health check x: y'  |
      gpu-0 | periodic      | 0 | state drained 'the admin says so'         |
      gpu-0 | periodic      | 0 | touch own; state drained 'the admin says so' |
      """)
    void drainsForAFaultAndLiftsOnlyItsOwnDrain(
            String node, String context, int status, String edit, String said, @TempDir Path root) {
        assertThat(Exec.of(List.of("bash", "-ec", SOUND + edit)).in(root).run().output())
                .isEmpty();
        Exec.Result result = Exec.of(Folders.script(root.resolve("health"), SCRIPT))
                .withOnly(Map.of(
                        "PATH",
                        root.resolve("bin").toString(),
                        "HEALTH_ROOT",
                        root.toString(),
                        "SLURMD_NODENAME",
                        node,
                        "SLURM_SCRIPT_CONTEXT",
                        context))
                .run();
        assertThat(result.output().strip()).isEqualTo(said == null ? "" : said);
        assertThat(result.status()).isEqualTo(status);
    }
}
