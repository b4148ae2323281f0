package dev.slurmstack.rehearsal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stack with no worker pool, through the real engine, and with every kind of secret. */
class SecretsTest {
    @Test
    void noSecretShowsInStateOutputsRenderFindingsOrLogs(@TempDir Path folder) {
        String text = Samples.all()
                .get("control-plane-only")
                .replace("{existingSecret: directory}", "{conf: a-bind-password}");
        Path file = TextFiles.write(folder.resolve("stack.yaml"), text);
        try (Stage stage = RealParts.stage(Stacks.plan(text), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, file);
            assertThat(rehearsal.preview().failure()).contains("pulumi config set --secret databasePassword");
            rehearsal.engine().ask("config", "set", "--secret", "databasePassword", "a-database-password");
            EngineRun up = rehearsal.up(1, rehearsal.withPack(), "--diff");
            assertThat(up.succeeded()).as(up.failure()).isTrue();
            stage.cluster().settle();
            assertThat(stage.cluster().landings())
                    .isNotEmpty()
                    .allMatch(landing -> landing.node().isPresent() && !landing.isWorker());

            Map<String, String> held = stage.cluster().api().list("v1", "Secret").stream()
                    .filter(secret ->
                            secret.json().has("data") && secret.namespace().equals("hpc"))
                    .collect(toMap(
                            KubeObject::name,
                            secret ->
                                    secret.json().path("data").elements().next().asText()));
            assertThat(held).containsOnlyKeys("slurm-auth-slurm", "slurm-auth-jwt", "slurm-database", "slurm-sssd");
            assertThat(Base64.getDecoder().decode(held.get("slurm-database")))
                    .asString()
                    .isEqualTo("a-database-password");
            assertThat(rehearsal
                            .engine()
                            .ask("stack", "output", "joinBundle", "--show-secrets")
                            .out())
                    .contains(held.get("slurm-auth-slurm"), "#cloud-config");

            assertThat(Cli.run("render", file, "--out", folder.resolve("out")).status())
                    .isZero();
            String shown = Stream.concat(
                                    Folders.files(folder.resolve("out")).stream(),
                                    Folders.files(stage.sandbox().folder("state")).stream())
                            .map(path -> TextFiles.read(path, Manifests.MOST_BYTES))
                            .collect(joining())
                    + up.result().output()
                    + up.events()
                    + rehearsal.engine().ask("stack", "output").output()
                    + Cli.run("check", file).output();
            assertThat(shown)
                    .contains("without NAT")
                    .doesNotContain(held.values())
                    .doesNotContain("a-bind-password", "a-database-password");
        }
    }
}
