package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.plan.Names;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A cluster of the first release, upgraded under a running job. This guards every later change. */
abstract class UpgradeCases {
    private static final String RELEASED = "f02d5a7";

    private static String whatMustStay(LiveCluster cluster) {
        return cluster.kubectl(
                "get",
                "secret/" + Names.SLURM_KEY_SECRET,
                "secret/" + Names.JWT_KEY_SECRET,
                "secret/" + Names.DATABASE_SECRET,
                "persistentvolumeclaim/" + Names.STATE_CLAIM,
                "persistentvolumeclaim/slurm-mariadb",
                "--output=jsonpath={..uid} {..data} {..volumeName}");
    }

    @Test
    void nothingIsLostAndNobodyIsLockedOut() {
        LiveCluster cluster = LiveTest.cluster;
        Path released = LiveTest.folder("released");
        Deployment.succeeds(Exec.of(List.of(
                        "bash",
                        "-ec",
                        "set -o pipefail; mkdir \"$1\"; git archive $2 | tar x -C \"$1\"",
                        "bash",
                        released.toString(),
                        RELEASED))
                .run());
        try (Deployment stack = LiveTest.deployment("upgrade")) {
            // Neither of these has an association: one has no account, and the other is not in the file.
            stack.edit("""
                    images: null
                    users: {plain: {uid: 2002, sshKeys: [%s]}}
                    login: {initScript: useradd --uid 2500 --no-create-home --home-dir /tmp outsider}
                    """.formatted(stack.publicKey())).from(released).up();
            String kept = whatMustStay(cluster);
            String earlier = stack.ssh("sbatch --parsable --wait --output=/dev/null --wrap true");
            LongJob job = LongJob.start(stack, "plain");
            String queued = Deployment.succeeds(stack.tryAs(
                            "plain",
                            "sbatch --parsable --output=/dev/null --dependency=afterok:" + job.id() + " --wrap true"))
                    .out()
                    .strip();

            assertThat(stack.from(LiveTest.project()).up())
                    .contains("Waiting for jobs before they restart with the change: " + job.node());
            assertThat(whatMustStay(cluster)).isEqualTo(kept);
            assertThat(stack.asAdmin("scontrol show config"))
                    .containsPattern("AccountingStorageEnforce += associations,limits,qos");
            assertThat(stack.ssh("sacct -XnP -j " + earlier + " -o Account,State"))
                    .isEqualTo("research|COMPLETED");
            Deployment.succeeds(stack.tryAs("plain", "srun true"));
            stack.asAdmin("su --login outsider --command 'srun true'");

            job.endsNormally();
            stack.eventually("sacct -aXnP -j " + queued + " -o State", "COMPLETED");
            stack.eventually("sinfo -hN -o %T | xargs", "idle idle");
            Deployment.succeeds(stack.verify());
            stack.up("--expect-no-changes");
        }
    }
}
