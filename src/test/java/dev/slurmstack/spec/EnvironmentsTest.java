package dev.slurmstack.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.GitRepository;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code extends}, and texts that stand in files of their own. */
class EnvironmentsTest {
    private static final String BASE = Stacks.EKS + """
              cpu: {instanceType: c7i.large, size: 4, taints: ["a:NoSchedule"], labels: {team: a}}
            storage: {home: {efs: {}, mountPath: /home}}
            values: {slurm: {controller: {persistence: {storageClassName: fast}}}}
            """;

    @TempDir
    Path folder;

    private Path write(String name, String text) {
        return TextFiles.write(folder.resolve(name), text);
    }

    private String refusal(Path file) {
        Exec.Result result = Cli.run("check", file);
        assertThat(result.status()).as(result.output()).isEqualTo(2);
        return result.err().replace(folder + "/", "");
    }

    @Test
    void mapsMergeListsAreReplacedAndNullRemoves() {
        write("base.yaml", BASE);
        StackSpec spec = StackFile.read(write("envs/dev.yaml", """
                extends: ../base.yaml
                pools: {cpu: {size: 1, taints: ["b:NoSchedule"], labels: {env: dev}}}
                storage: null
                values: {slurm: {controller: {persistence: {storageClassName: null}}}}
                """)).spec();
        PoolSpec cpu = spec.pools().get("cpu");
        assertThat(List.of(cpu.size(), cpu.labels(), cpu.taints().toString()))
                .containsExactly(1, Map.of("team", "a", "env", "dev"), "[b:NoSchedule]");
        assertThat(spec.sharedClaims()).isEmpty();
        assertThat(spec.values()
                        .get("slurm")
                        .at("/controller/persistence/storageClassName")
                        .isNull())
                .isTrue();
    }

    @Test
    void aMistakeNamesTheFileAndTheLineWhereItStands() {
        write("base.yaml", BASE.replace("c7i.large", "c7i.lrge"));
        assertThat(refusal(write("dev.yaml", "extends: base.yaml\n\npools: {cpu: {size: -1}}\n"))
                        .lines())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("base.yaml:5: pools.cpu.instanceType"),
                        line -> assertThat(line).startsWith("dev.yaml:3: pools.cpu.size"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'extends: dev.yaml'                                 | makes a cycle
            'extends: loop.yaml'                                | makes a cycle
            'extends: none.yaml'                                | dev.yaml:1: extends
            'extends: [base.yaml]'                              | dev.yaml:1: extends
            'extends: base.yaml\\nstorge: null'                 | Did you mean storage?
            'extends: base.yaml\\npools: {cpo: null}'           | Did you mean cpu?
            'extends: base.yaml\\nstorage:'                     | dev.yaml:2: storage
            'extends: base.yaml\\nprolog: {file: none.sh}'      | dev.yaml:2: prolog
            """)
    void whatCannotBeMeantIsRefused(String text, String message) {
        write("base.yaml", BASE);
        write("loop.yaml", "extends: ./dev.yaml\n");
        assertThat(refusal(write("dev.yaml", text.replace("\\n", "\n")))).contains(message);
    }

    @Test
    void aFileIsFoundBesideTheStackThatNamesItAndMayComeFromWindows() {
        write("shared/prolog.sh", "\uFEFF#!/bin/sh\r\necho $HOME\r\n");
        write("shared/keys", "# the laptop\r\nssh-ed25519 AAAA a\r\n\r\nssh-ed25519 BBBB b\r\n");
        write("shared/base.yaml", BASE + "prolog: {file: prolog.sh}\nusers: {a: {uid: 2001, sshKeys: {file: keys}}}\n");
        Plan plan = Plan.of(StackFile.read(write("dev.yaml", "extends: shared/base.yaml\n")));
        assertThat(plan.spec().prolog()).contains("#!/bin/sh\necho $HOME\n");
        assertThat(Stacks.object(plan, "ConfigMap/slurm-users")
                        .json()
                        .at("/data/keys.a")
                        .asText())
                .isEqualTo("ssh-ed25519 AAAA a\nssh-ed25519 BBBB b\n");
    }

    @Test
    void aBadKeyIsReportedInItsOwnFile() {
        write("keys", "ssh-ed25519 AAAA a\nnot a key\n");
        assertThat(refusal(write("dev.yaml", BASE + "users: {a: {uid: 2001, sshKeys: {file: keys}}}\n")))
                .startsWith("keys:2: users.a.sshKeys");
    }

    @Test
    void diffReadsEachSideAtItsOwnCommit() {
        GitRepository repository = GitRepository.at(folder)
                .write("stacks/base.yaml", BASE + "prolog: {file: ../prolog.sh}\n")
                .write("stacks/dev.yaml", "extends: base.yaml\nname: dev\n")
                .write("prolog.sh", "echo old\n")
                .commit();
        repository
                .write("stacks/base.yaml", BASE.replace("size: 4", "size: 6") + "prolog: {file: ../prolog.sh}\n")
                .write("prolog.sh", "echo new\n");
        Exec.Result result = Cli.launcher("diff", "HEAD:stacks/dev.yaml", "stacks/dev.yaml")
                .in(folder)
                .run();
        assertThat(result.output()).contains("pools.cpu", "4 → 6", "50-stack.sh");
    }
}
