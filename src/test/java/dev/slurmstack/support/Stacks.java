package dev.slurmstack.support;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.spec.Section;
import dev.slurmstack.spec.Sections;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Stack files for tests. */
public final class Stacks {
    public static final String EKS = """
            name: t
            eks: {region: us-east-1, version: "1.35"}
            pools:
              system: {role: system, instanceType: m7i.xlarge, size: 2}
            """;

    private Stacks() {}

    public static List<Path> shipped() {
        return Folders.list(Path.of("stacks")).stream()
                .filter(file -> file.toString().endsWith(".yaml"))
                .toList();
    }

    /** The text of a shipped stack, with its paths made absolute so that a copy works anywhere. */
    public static String text(String name) {
        return TextFiles.read(Path.of("stacks", name + ".yaml"), StackFile.MOST_BYTES)
                .replace("./charts/", Path.of("stacks/charts").toAbsolutePath() + "/")
                .replace("extends: ", "extends: " + Path.of("stacks").toAbsolutePath() + "/");
    }

    /** The text without one top-level key. */
    public static String without(String key, String text) {
        String rest = text.replaceFirst("(?m)^" + key + ":.*\\n( .*\\n)*", "");
        assertThat(rest).isNotEqualTo(text);
        return rest;
    }

    public static StackFile file(String text) {
        return StackFile.parse(Path.of("stacks/test.yaml"), text);
    }

    public static Plan plan(String text) {
        return Plan.of(
                file(text), Surveyor.with(new ChartRenderer(ChartDirectory.NONE, Optional.of(RealParts.helm()), true)));
    }

    public static Release release(Plan plan, String name) {
        return plan.releases().stream()
                .filter(release -> release.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public static ObjectNode values(String text) {
        return release(plan(text), "slurm").values();
    }

    /** Helm for charts that are local, and profiles for the pinned ones. */
    public static Preflight preflight() {
        return new Preflight(
                new ChartRenderer(ChartDirectory.NONE, Optional.of(RealParts.helm()), true), PolicyConfig.DEFAULTS);
    }

    public static ClusterModel model(String text) {
        return preflight().read(plan(text)).build();
    }

    public static Report check(String text) {
        return preflight().check(plan(text));
    }

    public static Workload workload(ClusterModel model, String ref) {
        return model.workloads().stream()
                .filter(workload -> workload.ref().equals(ref))
                .findFirst()
                .orElseThrow();
    }

    public static JsonNode yaml(String text) {
        return Json.parse("test", text);
    }

    /** Every object of our own. A Secret holds a stand-in. */
    public static List<KubeObject> objects(Plan plan) {
        return plan.declarations().stream()
                .flatMap(resource -> resource.object().stream())
                .map(object -> object.kind().equals("Secret")
                        ? object.with(obj("data", Json.mapTexts(object.json().path("data"), mark -> "a2V5")))
                        : object)
                .toList();
    }

    public static KubeObject object(Plan plan, String ref) {
        return objects(plan).stream()
                .filter(object -> object.ref().equals(ref))
                .findFirst()
                .orElseThrow();
    }

    /** A script of the plan's, or of any feature's. */
    public static String script(String name) {
        return Stream.concat(Stream.of(Plan.class), Sections.all(Section.class).map(Object::getClass))
                .filter(owner -> owner.getResource(name) != null)
                .map(owner -> Scripts.text(owner, name))
                .findFirst()
                .orElseThrow();
    }
}
