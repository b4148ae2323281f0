package dev.slurmstack.conformance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.components.NestedProgram;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.plan.Names;
import dev.slurmstack.rehearsal.EngineRun;
import dev.slurmstack.rehearsal.Rehearsal;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.scaffold.NewProject;
import dev.slurmstack.support.ForeignProgram;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Home;
import dev.slurmstack.tools.Waits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The README's commands on Pulumi's current CLI, its Java host and its Kubernetes provider. AWS is a stand-in. */
@Tag("conformance")
class StockToolchainTest {
    private static final Pattern NOISE = Pattern.compile("SLF4J|\\tat |Exception|io\\.grpc|\\[(WARNING|ERROR|INFO)]");

    @BeforeAll
    static void needsTheJavaHost() {
        RealParts.require("pulumi-language-java");
    }

    private static EngineRun succeeds(Clone clone, String arguments) {
        EngineRun run = clone.pulumi(arguments);
        assertThat(run.succeeded())
                .as("pulumi %s:%n%s", arguments, run.result().output())
                .isTrue();
        return run;
    }

    private static void deployAsTheReadmeSays(Clone clone, String stack) {
        String output = "";
        for (String command : clone.readmeCommands()) {
            Exec.Result result = clone.shell(command.replace("dev", stack));
            assertThat(result.status()).as("%s:%n%s", command, result.output()).isZero();
            assertThat(result.output()).doesNotContainPattern(NOISE);
            output += result.output();
        }
        assertThat(output).contains("slurmstack@v", "exec -it deployment/slurm-login-main");
        clone.stage().cluster().settle();
        assertThat(clone.stage().cluster().landings())
                .isNotEmpty()
                .allMatch(landing -> landing.node().isPresent());
        succeeds(clone, "up -s " + stack + " --policy-pack policies --skip-preview --expect-no-changes");
        succeeds(clone, "refresh -s " + stack + " --expect-no-changes");
    }

    private static void destroyLeavesNothing(Clone clone, String stack, Set<String> before) {
        succeeds(clone, "destroy --skip-preview -s " + stack);
        assertThat(Stacks.yaml(clone.shell("pulumi stack export -s " + stack).out())
                        .at("/deployment/resources"))
                .isEmpty();
        assertThat(clone.stage().aws().resources()).isEmpty();
        Api api = clone.stage().cluster().api();
        Waits.until(Duration.ofSeconds(60), () -> Inventory.of(api).keySet().equals(before));
        assertThat(Inventory.of(api).keySet()).isEqualTo(before);
    }

    private static List<JsonNode> keys(Stage stage) {
        return stage.cluster().api().list("v1", "Secret").stream()
                .filter(secret -> secret.name().startsWith("slurm-auth"))
                .map(secret -> secret.json().path("data"))
                .toList();
    }

    @Test
    void onNewEks() throws IOException {
        try (Stage stage = RealParts.realStage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            Clone clone = Clone.of(stage);
            Set<String> before = Inventory.of(stage.cluster().api()).keySet();
            deployAsTheReadmeSays(clone, "dev");
            List<JsonNode> keys = keys(stage);
            assertThat(keys).hasSize(2);

            TextFiles.write(
                    clone.folder().resolve("stacks/dev.yaml"),
                    Stacks.text("dev").replace("g6e.xlarge, size: 2", "g6e.xlarge, size: 3"));
            assertThat(succeeds(clone, "up -s dev --skip-preview").steps())
                    .map(Object::toString)
                    .containsExactlyInAnyOrder(
                            "update NodeGroup/dev-pool-gpu",
                            "update Release/dev-slurm-release",
                            "update ConfigMap/dev-slurm-wanted",
                            "update ConfigMap/dev-move-groups",
                            "replace Job/dev-drain-shrink",
                            "replace Job/dev-move-moved",
                            "replace Job/dev-readiness-job");
            assertThat(keys(stage)).isEqualTo(keys);

            TextFiles.write(clone.folder().resolve("stacks/dev.yaml"), Stacks.text("dev"));
            stage.cluster()
                    .kubelet()
                    .failJob(Names.READINESS_JOB, "A stand-in for the gate's message.\nfailed: gpu-1 cannot start\n");
            EngineRun failed = clone.pulumi("up -s dev --skip-preview");
            assertThat(failed.succeeded()).isFalse();
            assertThat(failed.result().output())
                    .contains("failed: gpu-1 cannot start")
                    .doesNotContainPattern(NOISE);
            stage.cluster().kubelet().mendJobs();
            succeeds(clone, "up -s dev --policy-pack policies");
            assertThat(stage.cluster().api().list("batch/v1", "Job"))
                    .filteredOn(job -> job.name().equals(Names.READINESS_JOB))
                    .singleElement()
                    .matches(job -> job.json().at("/status/succeeded").asInt() == 1);

            destroyLeavesNothing(clone, "dev", before);
        }
    }

    @Test
    void onAnExistingCluster() throws IOException {
        String text = Stacks.text("npu");
        try (Stage stage = RealParts.realStage(Stacks.plan(text), Optional.empty())) {
            Clone clone = Clone.of(stage);
            Set<String> theirs = Inventory.of(stage.cluster().api()).keySet();
            assertThat(theirs).contains("/Namespace/hpc");
            deployAsTheReadmeSays(clone, "npu");
            destroyLeavesNothing(clone, "npu", theirs);

            Map.of(
                            Stacks.without("placement", text),
                            "is refused, and nothing was changed",
                            text.replace("size: 4", "sise: 4"),
                            "unknown key. Did you mean size?")
                    .forEach((bad, message) -> {
                        TextFiles.write(clone.folder().resolve("stacks/npu.yaml"), bad);
                        Exec.Result result = clone.shell("pulumi up -s npu --policy-pack policies --skip-preview");
                        assertThat(result.succeeded()).isFalse();
                        assertThat(result.output()).contains(message).doesNotContainPattern(NOISE);
                        assertThat(Inventory.of(stage.cluster().api()).keySet()).isEqualTo(theirs);
                    });
        }
    }

    @Test
    void theExampleThatIsAllJava() {
        try (Stage stage = RealParts.realStage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            Path project = stage.sandbox().folder("lab");
            NewProject.write(project);
            Path main = Folders.list(project.resolve("src/main/java/cluster")).get(0);
            TextFiles.write(
                    main,
                    TextFiles.read(Path.of("examples/EverythingInJava.java"), TextFiles.MEBIBYTE)
                            .replace("package examples;", "package cluster;")
                            .replace("EverythingInJava", "Main"));
            var clone = new Clone(project, stage);
            Set<String> before = Inventory.of(stage.cluster().api()).keySet();
            deployAsTheReadmeSays(clone, "dev");
            destroyLeavesNothing(clone, "dev", before);
        }
    }

    @Test
    void theGateRunsAgainUnderTheOptionProtect() {
        try (Stage stage = RealParts.stage(Stacks.plan(Stacks.text("kind")), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, NestedProgram.class, Map.of("protect", "true"));
            assertThat(rehearsal.up(2).succeeded()).isTrue();
            rehearsal.engine().ask("config", "set", "prolog", "echo edited");
            EngineRun again = rehearsal.up(2);
            assertThat(again.succeeded()).as(again.failure()).isTrue();
            assertThat(again.steps()).map(Object::toString).contains("replace Job/lab-readiness-job");
        }
    }

    @Test
    void inAProjectMadeByInit() {
        try (Stage stage = RealParts.realStage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            Path project = stage.sandbox().folder("lab");
            NewProject.write(project);
            deployAsTheReadmeSays(new Clone(project, stage), "dev");
        }
    }

    /** The program's project has no file of ours, and the pack is named by its path. */
    @Test
    void thePackRefusesAProgramInAnotherFolder() throws IOException {
        try (Stage stage = RealParts.realStage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            Clone clone = Clone.of(stage);
            Path theirs = stage.sandbox().folder("theirs");
            TextFiles.write(
                    theirs.resolve("Pulumi.yaml"),
                    "name: theirs\nruntime: {name: java, options: {binary: program.jar}}\n");
            var manifest = new java.util.jar.Manifest();
            manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
            manifest.getMainAttributes().putValue("Main-Class", ForeignProgram.class.getName());
            manifest.getMainAttributes()
                    .putValue(
                            "Class-Path",
                            Arrays.stream(Home.classPath().split(File.pathSeparator))
                                    .map(entry -> Path.of(entry).toUri().toString())
                                    .collect(joining(" ")));
            new java.util.jar.JarOutputStream(Files.newOutputStream(theirs.resolve("program.jar")), manifest).close();

            Exec.Result result = clone.shell("cd " + theirs + "; pulumi stack init a; pulumi up --policy-pack "
                    + clone.folder().resolve("policies"));
            assertThat(result.succeeded()).isFalse();
            assertThat(result.output()).contains("pod-placement", "Deployment/web", "dedicated=training:NoSchedule");
            assertThat(stage.aws().resources()).isEmpty();
            assertThat(Folders.list(theirs))
                    .map(file -> file.getFileName().toString())
                    .containsExactlyInAnyOrder("Pulumi.yaml", "Pulumi.a.yaml", "program.jar");
        }
    }
}
