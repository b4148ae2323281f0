package dev.slurmstack.plan;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.feature.pyxis.PyxisFeature;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts around a worker's start, its stop and its jobs. Slurm's programs are stand-ins here. */
class WorkerScriptsTest {
    @TempDir
    Path root;

    private void program(String name, String body) {
        Folders.script(root.resolve("bin").resolve(name), "#!/bin/bash\n" + body + "\n");
    }

    private String run(String text, Map<String, String> variables, String... arguments) {
        Exec.Result result = Exec.of(Folders.script(root.resolve("script"), text), arguments)
                .with(Stream.of("WORKER_DIR", "STEPS_DIR", "ETC_DIR", "DEV_DIR", "SYS_DIR")
                        .collect(toMap(name -> name, name -> root.toString())))
                .with(Map.of(
                        "PATH",
                        root.resolve("bin") + ":" + System.getenv("PATH"),
                        "JOBS_DIR",
                        root.resolve("jobs").toString(),
                        "INIT_SCRIPT",
                        "/none",
                        "SLURM_JOB_ID",
                        "7"))
                .with(variables)
                .run();
        assertThat(result.status()).as(result.output()).isZero();
        return result.out().strip();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            none                    | slurm-operator: Pod is terminating
            slurm-operator: rolling | slurm-operator: Pod is terminating
            fan #2 is $(gone)       | fan #2 is $(gone)
            """)
    void aStoppingWorkerRepeatsAnAdminsReason(String found, String written) {
        program("sinfo", "echo " + Words.shellWord(found));
        program("scontrol", "echo \"$3 $4\"");
        assertThat(run(Stacks.script("stop-worker.sh"), Map.of())).isEqualTo("State=DOWN Reason=\"" + written + "\"");
    }

    @Test
    void aWorkerOnADrainedMachineRegistersDrainedWithAllItsLockedMemory() {
        program("entrypoint.sh", "echo \"$3\"; [ \"$(ulimit -S -l)\" = \"$(ulimit -H -l)\" ]");
        String script = Stacks.script("run-init.sh").replaceFirst("\n", "\nulimit -S -l 0\n");
        TextFiles.write(root.resolve("admitted"), "yes");
        assertThat(run(script, Map.of(), "-Z", "--conf", "'Features=a'")).isEqualTo("'Features=a'");
        TextFiles.write(root.resolve("admitted"), "drained");
        assertThat(run(script, Map.of(), "-Z", "--conf", "'Features=a'"))
                .isEqualTo("'Features=a State=DRAIN Reason=slurmstack-drain-follows'");
    }

    @Test
    void aKeeperThatIsDownOnlyDelaysAWorker() {
        assertThat(run(Stacks.script("await-admission.sh"), Map.of("WAIT_SECONDS", "1")))
                .contains("starts all the same");
        TextFiles.write(root.resolve("admitted"), "yes");
        assertThat(run(Stacks.script("await-admission.sh"), Map.of())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            npu:3(IDX:0-1,5)            | ASCEND_RT_VISIBLE_DEVICES | 0,1,5
            gpu:0(IDX:),neuron:1(IDX:2) | NEURON_RT_VISIBLE_CORES   | 4,5
            """)
    void aJobIsToldItsOwnDevicesOnEachNode(String gres, String variable, String value) {
        TextFiles.write(root.resolve("neuron0"), "");
        program("scontrol", """
                if [ "$2" = hostnames ]; then echo "$3"; exit; fi
                echo '     Nodes=a-10 CPU_IDs=0 Mem=1 GRES=npu:1(IDX:7),neuron:1(IDX:7)'
                echo '     Nodes=a-1 CPU_IDs=0-3 Mem=1 GRES=%s'
                """.formatted(gres));
        run(Stacks.script("devices-prolog.sh"), Map.of("SLURMD_NODENAME", "a-1"));
        String task = Stacks.script("devices-task-prolog.sh");
        String exported = "export " + variable + "=" + value + "\n";
        assertThat(run(task, Map.of())).startsWith(exported);
        assertThat(run(task, Map.of(variable, "9", "SLURMSTACK_DEVICES", variable + "=9")))
                .as("inherited from another node")
                .startsWith(exported);
        assertThat(run(task, Map.of(variable, "9"))).as("chosen by the user").isEmpty();
        run(Stacks.script("devices-epilog.sh"), Map.of());
        assertThat(run(task, Map.of())).isEmpty();
    }

    @Test
    void enrootUnpacksOnLocalDiskInAFolderForEachUser() {
        run(Scripts.with(Map.of("TASK_PROLOG", "t.sh"), PyxisFeature.class, "enroot-paths.sh"), Map.of());
        assertThat(root.resolve("enroot/enroot.conf.d/50-slurmstack.conf"))
                .content()
                .contains(
                        "ENROOT_DATA_PATH /var/tmp/enroot-$(id -u)/",
                        "ENROOT_CACHE_PATH /var/tmp/enroot-$(id -u)/",
                        "ENROOT_TEMP_PATH /var/tmp");
        assertThat(root.resolve("environment")).hasContent("TMPDIR=/var/tmp");
        assertThat(root.resolve("enroot/mounts.d/50-slurmstack.fstab"))
                .content()
                .startsWith("/var/spool/slurmd/conf-cache/t.sh ");
    }

    @Test
    void someoneWhoLogsInWithoutAnAssociationGetsOne() {
        TextFiles.write(root.resolve("pam.d/sshd"), "");
        TextFiles.write(root.resolve("slurmstack-users/passwd"), "listed:x:2001\n");
        program("sacctmgr", "case $* in *user=known*) echo theirs ;; *show*) ;; *) echo \"$*\" ;; esac");
        run(Stacks.script("enrol-at-login.sh"), Map.of());
        assertThat(root.resolve("pam.d/sshd")).content().startsWith("session optional pam_exec.so");
        assertThat(Stream.of("listed", "known", "a,b", "new")
                        .map(user -> run(
                                "#!/bin/sh\nexec " + root.resolve("slurmstack-enrol"),
                                Map.of("PAM_TYPE", "open_session", "PAM_USER", user))))
                .containsExactly("", "", "", "--immediate add user name=new account=unassigned");
    }

    /** In a folder that its user may write to and does not own, as the kubelet's is. */
    @Test
    void theDownloadLeavesItsFoldersModeAlone() throws IOException {
        Path folder = TextFiles.write(root.resolve("opt/.keep"), "").getParent();
        Folders.script(root.resolve("source/bin/start"), "started");
        program(
                "tar",
                "for word; do [ \"$word\" != " + folder
                        + " ] || { echo 'Cannot change mode' >&2; exit 2; }; done; PATH=${PATH#*:} exec tar \"$@\"");
        String sha256 = run(
                        "#!/bin/sh\ncd " + root
                                + "; chmod 555 source; tar czf x.tgz -C source .; chmod 755 source; chmod 777 opt; sha256sum x.tgz",
                        Map.of())
                .substring(0, 64);
        run(
                Stacks.script("torchpass-fetch.sh"),
                Map.of(
                        "TORCHPASS_DIR",
                        folder.toString(),
                        "URL",
                        root.resolve("x.tgz").toUri().toString(),
                        "SHA256",
                        sha256,
                        "ATTEMPTS",
                        "1"));
        assertThat(folder.resolve("bin/start")).isExecutable();
        assertThat(Files.getPosixFilePermissions(folder)).hasSize(9);
        assertThat(Folders.list(folder)).hasSize(2);
    }
}
