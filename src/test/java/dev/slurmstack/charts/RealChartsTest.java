package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.support.PodFacts;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Sandbox;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds our profiles and values against the pinned charts themselves. */
@Tag("charts")
class RealChartsTest {
    private static final String PLACED = """
            placement:
              tolerations: [{key: mine, operator: Equal, value: "1", effect: NoSchedule}]
              nodeSelector: {disk: "010"}
              affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]}}}
            """;

    static Stream<String> stacks() {
        return Stream.concat(Samples.all().values().stream(), Stream.of(Stacks.text("dev") + PLACED));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("stacks")
    void profilesGiveThePodsThatTheChartsGive(String stack) {
        ClusterModel real = new Preflight(RealParts.charts(), PolicyConfig.DEFAULTS)
                .read(Stacks.plan(stack))
                .build();
        assertThat(real.refusals()).isEmpty();
        assertThat(real.notChecked()).isEmpty();
        assertThat(facts(Stacks.model(stack))).isEqualTo(facts(real));
    }

    private static String facts(ClusterModel model) {
        Map<String, JsonNode> facts = new TreeMap<>();
        for (Workload workload : model.workloads()) {
            ObjectNode pod = workload.origin().owner().equals("release slurm")
                    ? PodFacts.all(obj(
                            "metadata",
                            obj("labels", workload.pod().labels()),
                            "spec",
                            workload.pod().spec()))
                    : PodFacts.placement(workload.pod().spec());
            // Older releases of this chart take no requests; the profile then errs on the safe side.
            facts.put(
                    workload.item().object().id(),
                    pod.put("replicas", workload.replicas().toString())
                            .without(workload.ref().contains("neuron") ? "requests" : ""));
        }
        model.items().stream()
                .map(Item::object)
                .filter(object ->
                        object.kind().equals("ConfigMap") && object.name().startsWith("slurm-"))
                .forEach(object -> facts.put(
                        object.id(), obj("data", Json.textMap(object.json().path("data")))));
        return YamlWriter.write(obj("facts", facts));
    }

    @Test
    void eachPlacementValueShowsInEveryRenderedServicePod() {
        Plan plan = Stacks.plan(Stacks.text("dev") + PLACED);
        assertThat(new Preflight(RealParts.charts(), PolicyConfig.DEFAULTS)
                        .read(plan)
                        .build()
                        .workloads())
                .filteredOn(workload -> workload.origin().owner().startsWith("release")
                        && !workload.isDaemon()
                        && !workload.ref().startsWith("NodeSet/"))
                .hasSize(9)
                .allSatisfy(workload -> {
                    assertThat(workload.pod().tolerations())
                            .contains(Taint.parse("mine=1:NoSchedule").toleration());
                    assertThat(workload.pod().spec().at("/nodeSelector/disk").textValue())
                            .isEqualTo("010");
                    assertThat(workload.pod().nodeAffinity().orElseThrow()).hasToString("rack Exists");
                });
    }

    @Test
    void theApiServerAcceptsEveryRenderedObjectStrictly() {
        ChartRenderer charts = RealParts.charts();
        try (var sandbox = new Sandbox()) {
            Api api = RealParts.controlPlane(sandbox).api();
            stacks().map(Stacks::plan).forEach(plan -> {
                Stream.of(plan.namespace(), Names.SYSTEM_NAMESPACE)
                        .map(KubeObject::namespace)
                        .forEach(api::apply);
                for (Release release : plan.releases()) {
                    var values = (ObjectNode) Late.filled(release.values(), name -> TextNode.valueOf("late"));
                    Rendering rendering = charts.render(
                            new Release(release.name(), release.namespace(), release.chart(), values), "1.35");
                    assertThat(rendering.basis())
                            .as("%s %s", release.name(), rendering.gaps())
                            .isEqualTo(Rendering.Basis.HELM);
                    rendering.objects().forEach(api::apply);
                    rendering.objects().stream()
                            .filter(object -> !object.kind().equals("CustomResourceDefinition"))
                            .forEach(object -> api.client()
                                    .resource(object.json().toString())
                                    .withPropagationPolicy(
                                            io.fabric8.kubernetes.api.model.DeletionPropagation.BACKGROUND)
                                    .delete());
                }
            });
            KubeObject misspelt =
                    KubeObject.of(Slinky.API_VERSION, "NodeSet", "slurm", "x", obj("spec", obj("replica", 1)));
            assertThatThrownBy(() -> api.apply(misspelt)).hasMessageContaining("replica");
        }
    }
}
