package dev.slurmstack.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.GitRepository;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the workflows' own shell steps. GitHub is not there: {@code gh}, {@code pulumi}, {@code sysctl} and {@code sudo} are stand-ins that record their calls. */
class WorkflowsTest {
    private static final String STACK = Stacks.EKS + "  cpu: {instanceType: c7i.large, size: 4}\nprotect: true\n";

    @TempDir
    Path folder;

    @TempDir
    Path runner;

    private static JsonNode read(Path file) {
        return Json.parse(file.toString(), TextFiles.read(file, TextFiles.MEBIBYTE));
    }

    private Exec.Result step(String workflow, String id, Map<String, String> variables) {
        JsonNode step = read(Path.of(".github/workflows", workflow)).findParents("run").stream()
                .filter(found -> found.path("id").asText().equals(id))
                .findFirst()
                .orElseThrow();
        return Exec.of(List.of("bash", "-eo", "pipefail", "-c", step.path("run").asText()))
                .in(folder)
                .with(Json.textMap(step.path("env")))
                .with(Map.of(
                        "RUNNER_TEMP",
                        runner.toString(),
                        "GITHUB_OUTPUT",
                        runner + "/output",
                        "GITHUB_STEP_SUMMARY",
                        runner + "/summary",
                        "GITHUB_REPOSITORY",
                        "o/r",
                        "PATH",
                        runner + ":" + System.getenv("PATH"),
                        "SLURMSTACK_CLASSPATH",
                        Home.classPath()))
                .with(variables)
                .run();
    }

    static List<Path> files() {
        return Stream.concat(
                        Folders.files(Path.of(".github")).stream(),
                        Stream.of(Path.of("src/main/resources/dev/slurmstack/scaffold/test.yml")))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("files")
    void actionsArePinnedAndNoExpressionReachesAShell(Path file) {
        JsonNode workflow = read(file);
        assertThat(workflow.findValuesAsText("uses"))
                .isNotEmpty()
                .allMatch(action -> action.matches("\\./.*|[^@]+@[0-9a-f]{40}"));
        assertThat(workflow.findValuesAsText("run")).noneMatch(script -> script.contains("${{"));
        assertThat(workflow.path("on").toString()).doesNotContain("pull_request_target");
        if (workflow.has("jobs")) {
            assertThat(workflow.path("permissions").toString()).isIn("{}", "{\"contents\":\"read\"}");
        }
    }

    @Test
    void aPullRequestGetsItsReportAlsoWhenAStepFails() throws IOException {
        GitRepository repository = GitRepository.at(folder)
                .write("stacks/a.yaml", STACK)
                .write("stacks/gone.yaml", STACK)
                .commit();
        Files.delete(folder.resolve("stacks/gone.yaml"));
        repository
                .write("stacks/a.yaml", STACK + "changes: {deadline: 1h}\nplacement: {nodeSelector: {no: where}}\n")
                .write("stacks/new.yaml", STACK)
                .commit();
        Files.createSymbolicLink(
                folder.resolve("slurmstack"), Path.of("slurmstack").toAbsolutePath());

        step("pull-request.yml", "list", Map.of());
        assertThat(runner.resolve("output")).hasContent("names=[\"a\",\"gone\",\"new\"]");
        Map<String, String> failing = Map.of(
                "NAME", "a", "STACK", "stacks/a.yaml", "CHECK", "failure", "DIFF", "failure", "REHEARSE", "skipped");
        assertThat(Stream.of("check", "diff", "report")
                        .map(id -> step("pull-request.yml", id, failing).status()))
                .containsExactly(1, 1, 0);
        assertThat(read(runner.resolve("check.sarif")).findValuesAsText("uri")).contains("stacks/a.yaml");
        assertThat(runner.resolve("report-a.md"))
                .hasSameTextualContentAs(runner.resolve("summary"))
                .content()
                .contains("**ends running jobs**", "acknowledge-disruption", "\n    mandatory  ", "```mermaid");

        assertThat(step("pull-request.yml", "diff", Map.of("STACK", "stacks/new.yaml"))
                        .status())
                .isZero();
        assertThat(step("pull-request.yml", "diff", Map.of("STACK", "stacks/gone.yaml"))
                        .status())
                .isOne();
        assertThat(step("pull-request.yml", "diff", Map.of("STACK", "stacks/gone.yaml", "ACKNOWLEDGED", "true"))
                        .status())
                .isZero();

        repository.write("stacks/a b\".yaml", STACK).commit();
        assertThat(step("pull-request.yml", "list", Map.of()).status()).isOne();
    }

    @Test
    void thereIsOneCommentAndItIsUpdated() {
        RealParts.program("jq");
        Folders.script(runner.resolve("gh"), """
                #!/bin/sh
                case "$*" in
                  *pulls*) echo '[{"number": 6, "head": {"sha": "other"}}, {"number": 7, "head": {"sha": "abc"}}]' ;;
                  *--paginate*) echo "$COMMENTS" ;;
                  *) echo "$*" ;;
                esac
                """);
        TextFiles.write(runner.resolve("reports/report-a.md"), "first\n");
        TextFiles.write(runner.resolve("reports/report-b.md"), "x".repeat(70_000));
        String comment = "[{\"id\": %d, \"user\": {\"login\": \"%s\"}, \"body\": \"<!-- slurmstack report -->\"}]";
        String quoted = comment.formatted(1, "someone");

        assertThat(step("comment.yml", "post", Map.of("COMMIT", "abc", "COMMENTS", quoted))
                        .output())
                .contains("POST repos/o/r/issues/7/comments");
        assertThat(runner.resolve("body.md"))
                .content()
                .startsWith("<!-- slurmstack report -->\nfirst")
                .contains("does not fit")
                .hasSizeLessThan(1000);
        assertThat(step(
                                "comment.yml",
                                "post",
                                Map.of(
                                        "COMMIT",
                                        "abc",
                                        "COMMENTS",
                                        quoted + comment.formatted(2, "github-actions[bot]")))
                        .output())
                .contains("PATCH repos/o/r/issues/comments/2");
        assertThat(step("comment.yml", "post", Map.of("COMMIT", "stale")).output())
                .isEmpty();
    }

    @Test
    void anUpdateFollowsOnlyAPreviewThatPassed() {
        Folders.script(runner.resolve("pulumi"), "#!/bin/sh\necho \"$*\"\nexit \"$STATUS\"\n");
        BiFunction<String, String, List<String>> calls = (command, status) -> step(
                        "pulumi.yml",
                        "run",
                        Map.of("STACK", "dev", "COMMAND", command, "STATUS", status, "KUBECONFIG_TEXT", ""))
                .out()
                .lines()
                .toList();

        assertThat(calls.apply("up", "0"))
                .allMatch(call -> call.contains("--stack dev --policy-pack policies"))
                .map(call -> call.split(" ")[0])
                .containsExactly("preview", "up");
        assertThat(calls.apply("up", "1")).hasSize(1);
        assertThat(calls.apply("drift", "0"))
                .singleElement()
                .asString()
                .startsWith("preview")
                .endsWith("--refresh --expect-no-changes");
    }

    @Test
    void aFailedLoginNamesTheSubjectInBothOfGitHubsForms() {
        Map<String, String> repository = Map.of(
                "GITHUB_REPOSITORY_OWNER", "o",
                "GITHUB_REPOSITORY_OWNER_ID", "12",
                "GITHUB_REPOSITORY_ID", "34",
                "ENVIRONMENT", "dev-preview");
        assertThat(step("pulumi.yml", "subjects", repository).out())
                .contains("repo:o@12/r@34:environment:dev-preview", "repo:o/r:environment:dev-preview");
        JsonNode job = read(Path.of(".github/workflows/pulumi.yml")).at("/jobs/pulumi");
        assertThat(job.findValues("ENVIRONMENT")).containsExactly(job.path("environment"));
        assertThat(Path.of("docs/ci.md"))
                .content()
                .contains("repo:OWNER@OWNER_ID/REPO@REPO_ID:environment:", "repo:OWNER/REPO:environment:");
    }

    @Test
    void aRoleThatTheClusterDoesNotKnowIsToldWhereToBeListed() {
        Folders.script(runner.resolve("pulumi"), "#!/bin/sh\necho \"$SAID\"\nexit 1\n");
        Function<String, Exec.Result> failing = said ->
                step("pulumi.yml", "run", Map.of("STACK", "dev", "COMMAND", "up", "SAID", said, "KUBECONFIG_TEXT", ""));
        Exec.Result unknown = failing.apply("the server has asked for the client to provide credentials");
        assertThat(unknown.status()).isOne();
        assertThat(unknown.out()).contains("eks.admins");
        assertThat(failing.apply("a policy failed").out()).doesNotContain("eks.admins");
    }

    @ParameterizedTest
    @CsvSource({"1, sysctl --write kernel.apparmor_restrict_unprivileged_userns=0", "0, ''", "'', ''"})
    void userNamespacesAreAllowedWhereTheRunnerRestrictsThem(String restricted, String asRoot) {
        Folders.script(runner.resolve("sysctl"), "#!/bin/sh\necho " + restricted + "\n");
        Folders.script(runner.resolve("sudo"), "#!/bin/sh\necho \"$*\"\n");
        Exec.Result result = step("../actions/tools/action.yml", "namespaces", Map.of());
        assertThat(result.status()).isZero();
        assertThat(result.out().strip()).isEqualTo(asRoot);
    }
}
