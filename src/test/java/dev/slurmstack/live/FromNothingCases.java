package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.plan.Names;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A new user's first hour. */
abstract class FromNothingCases {
    @Test
    void upSshJobsVerifyAndDestroy() {
        LiveCluster cluster = LiveTest.cluster;
        try (Deployment stack = LiveTest.deployment("from-nothing")) {
            assertThat(stack.up("--policy-pack=policies")).containsPattern("a job of pretrain on cpu-. ran");
            assertThat(stack.pulumi("stack", "output", "--stack=live", "sshAddress")
                            .out())
                    .isEqualTo("slurm-login-main.hpc.svc\n");
            assertThat(stack.ssh("id -un; srun -N2 hostname | sort").lines())
                    .containsExactly("pretrain", "cpu-0", "cpu-1");
            String job = stack.ssh("sbatch --parsable --wait --output=said --wrap 'echo hello'");
            assertThat(stack.ssh("cat said && rm said")).isEqualTo("hello");
            stack.eventually("sacct -aXnP -j " + job + " -o User,Account,State", "pretrain|research|COMPLETED");
            assertThat(stack.ssh("ulimit -S -l 64; srun bash -c 'ulimit -S -l; ulimit -H -l'")
                            .lines()
                            .distinct())
                    .as("a job has slurmd's whole limit on locked memory")
                    .singleElement()
                    .isNotEqualTo("64");

            String home = stack.ssh("ls -A");
            JsonNode checks = Stacks.yaml(
                            Deployment.succeeds(stack.verify("--format=json")).out())
                    .path("checks");
            assertThat(checks.valueStream()
                            .filter(check -> check.path("status").asText().equals("passed"))
                            .map(check -> check.path("check").asText()))
                    .contains("nodes", "job", "two-nodes", "user", "mounts", "shm", "accounting");
            assertThat(stack.ssh("ls -A")).isEqualTo(home);
            stack.eventually("squeue -h", "");

            List<String> targets = Cli.run("images", stack.file())
                    .out()
                    .lines()
                    .map(line -> line.split(" ")[1])
                    .toList();
            assertThat(targets).allMatch(image -> image.startsWith(cluster.registry() + "/"));
            for (String namespace : List.of(LiveCluster.NAMESPACE, Names.SYSTEM_NAMESPACE)) {
                assertThat(cluster.kubectl(
                                        "get",
                                        "pods",
                                        "--namespace=" + namespace,
                                        "--output=jsonpath={.items[*].spec..image}")
                                .split(" "))
                        .isSubsetOf(targets);
            }
            stack.up("--expect-no-changes");

            stack.edit("users: {ghost: {uid: 2009}}");
            Exec.Result failed = stack.verify();
            assertThat(failed.status()).isEqualTo(1);
            assertThat(failed.out()).contains("failed   user  ghost", "Remedy: ");
        }
    }
}
