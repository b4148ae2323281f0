package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** `images` reaches every pod, and lists what the pods pull. */
class ImagesTest {
    private static final String REGISTRY = "mirror.example.com:5000/hpc";
    private static final String IMAGES =
            "images: {registry: '" + REGISTRY + "', pullSecrets: [theirs], pullSecretFromConfig: docker}\n";

    static Stream<String> stacks() {
        return Stream.concat(
                Samples.all().values().stream(),
                Stream.of(Stacks.EKS
                        + "values: {slurm: {nodesets: {extra: {replicas: 1}}, loginsets: {extra: {replicas: 1}}}}\n"));
    }

    private static Stream<Workload> ours(Plan plan, ClusterModel model) {
        List<String> others = plan.otherReleases().stream()
                .map(part -> "release " + part.release().orElseThrow().name())
                .toList();
        return model.workloads().stream()
                .filter(workload -> !others.contains(workload.origin().owner()))
                // EKS pulls its add-ons from its own registry in the region.
                .filter(workload -> !workload.origin().owner().startsWith("add-on"));
    }

    private static List<String> pullSecrets(Workload workload, ClusterModel model) {
        return pullSecretsHolder(workload, model).path("imagePullSecrets").findValuesAsText("name");
    }

    /** Prometheus' operator copies them from the chart's object. A pod that names none gets its service account's. */
    private static JsonNode pullSecretsHolder(Workload workload, ClusterModel model) {
        for (String kind : List.of("Prometheus", "Alertmanager")) {
            String name = workload.pod().labels().get(kind.toLowerCase(Locale.ROOT));
            if (name != null) {
                return beside(workload, kind, name, model).path("spec");
            }
        }
        JsonNode pod = workload.pod().spec();
        return pod.has("imagePullSecrets")
                ? pod
                : beside(
                        workload,
                        "ServiceAccount",
                        pod.path("serviceAccountName").asText(),
                        model);
    }

    private static JsonNode beside(Workload workload, String kind, String name, ClusterModel model) {
        return model.lookup()
                .find(workload.namespace(), kind, name)
                .orElseThrow(() -> new AssertionError(workload.ref() + " has no " + kind + " '" + name + "'"))
                .object()
                .json();
    }

    private static void everyPodPullsFromTheRegistry(Plan plan, Preflight preflight) {
        assertThat(ours(plan, preflight.read(plan).build())
                        .flatMap(workload -> workload.pod().containers().stream())
                        .map(Container::image))
                .isNotEmpty()
                .isSubsetOf(plan.images().values());
        assertThat(plan.images().values()).allMatch(image -> image.startsWith(REGISTRY + "/"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("stacks")
    void byOurProfiles(String stack) {
        Plan plan = Stacks.plan(stack + IMAGES);
        everyPodPullsFromTheRegistry(plan, Stacks.preflight());
        assertThat(Checks.summary(Stacks.check(stack + IMAGES)))
                .isEqualTo(Checks.summary(Stacks.check(stack)).stream()
                        .filter(found -> !found.matches(".* image-pinned .*-extra"))
                        .toList());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("stacks")
    @Tag("charts")
    void byTheRealCharts(String stack) {
        var preflight = new Preflight(RealParts.charts(), PolicyConfig.DEFAULTS);
        Plan plan = Stacks.plan(stack + IMAGES);
        everyPodPullsFromTheRegistry(plan, preflight);
        ClusterModel model = preflight.read(plan).build();
        ours(plan, model)
                .forEach(workload -> assertThat(pullSecrets(workload, model))
                        .as(workload.ref())
                        .contains("theirs", Names.PULL_SECRET));
        // Each source is what the chart would have pulled. Two images are pinned by us, and only for a mirror.
        Plan plain = Stacks.plan(stack);
        assertThat(ours(plain, preflight.read(plain).build())
                        .filter(workload -> !workload.ref().matches(".*(neuron-device-plugin|extra)"))
                        .flatMap(workload -> workload.pod().containers().stream())
                        .map(container -> ImageName.parse(container.image()).toString()))
                .isSubsetOf(plan.images().keySet());
    }

    @Test
    void noWorkerPullsFromDockerHub() {
        assertThat(Stacks.model(Stacks.text("prod")).workloads().stream()
                        .filter(workload -> workload.ref().startsWith("NodeSet/"))
                        .flatMap(workload -> workload.pod().containers().stream())
                        .map(container -> ImageName.parse(container.image()).host()))
                .isNotEmpty()
                .doesNotContain("docker.io");
    }

    @ParameterizedTest
    @CsvSource({
        "mariadb:11, mirror.example.com:5000/hpc/library/mariadb:11",
        "grafana/agent, mirror.example.com:5000/hpc/grafana/agent",
        "localhost/a@sha256:00, mirror.example.com:5000/hpc/a@sha256:00",
        "mirror.example.com:5000/own/a:1, mirror.example.com:5000/own/a:1"
    })
    void aCopyKeepsAllButTheHost(String source, String target) {
        assertThat(ImageName.parse(source).in(REGISTRY)).hasToString(target);
    }

    @Test
    void theCommandPrintsPairsAndNothingElse(@TempDir Path folder) {
        Exec.Result result = Cli.run("images", TextFiles.write(folder.resolve("a.yaml"), Stacks.text("npu") + IMAGES));
        assertThat(result.status()).isZero();
        assertThat(result.out().lines())
                .contains("quay.io/jetstack/cert-manager-startupapicheck:v1.21.1 " + REGISTRY
                        + "/jetstack/cert-manager-startupapicheck:v1.21.1")
                .allMatch(line -> line.matches("\\S+ \\S+"));
        assertThat(result.err()).contains("Not listed: the images of slo");
    }

    @Test
    void thePullSecretIsMadeWhereverOurPodsRun() {
        assertThat(Registered.ofType(Registered.of(Stacks.plan(Stacks.text("dev") + IMAGES)), "Secret"))
                .filteredOn(secret -> secret.inputs().path("type").asText().equals("kubernetes.io/dockerconfigjson"))
                .map(secret -> secret.inputs().at("/metadata/namespace").asText())
                .containsExactlyInAnyOrder("slurm", "slurmstack-system", "kube-system");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            images: {registry: "https://a.example.com"}  | with no https://
            images: {registry: a.example.com/}           | no '/' at its end
            images: {registry: mirror}                   | Write a host such as
            gate: {jobOptions: [-q, normal]}             | Write a long option
            gate: {skipPartitions: [none]}               | there is no partition none
            images: {registry: m.example.com}\\nlogin: {image: "a.io/x/y:1"}\\ncontroller: {image: "b.io/x/y:1"} | would both become m.example.com/x/y:1
            """)
    void badInputNamesItsCause(String lines, String message) {
        assertThatThrownBy(() -> Stacks.plan(Stacks.EKS + lines.replace("\\n", "\n") + "\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }
}
