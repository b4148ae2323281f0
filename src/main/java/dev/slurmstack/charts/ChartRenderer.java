package dev.slurmstack.charts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a release into objects: with Helm where the chart can be had, and otherwise from the profile of a pinned
 * chart. A pinned chart is never downloaded.
 *
 * @param offline whether to ask no repository for any chart
 */
public record ChartRenderer(ChartDirectory directory, Optional<Helm> helm, boolean offline) {
    private static final String OFF = "=false";
    public static final String OFFLINE_VARIABLE = "SLURMSTACK_OFFLINE";
    public static final ChartRenderer PROFILES_ONLY = new ChartRenderer(ChartDirectory.NONE, Optional.empty(), true);

    public static ChartRenderer of(ChartDirectory directory, boolean offline) {
        Toolbox tools = Toolbox.ofThisProcess();
        return new ChartRenderer(
                directory,
                tools.find(Tool.HELM).map(program -> new Helm(program, tools.environment())),
                offline || tools.variable(OFFLINE_VARIABLE).isPresent());
    }

    public static ChartRenderer fromEnvironment() {
        return of(ChartDirectory.fromEnvironment(), false);
    }

    public Rendering render(Release release, String kubernetesVersion) {
        Chart chart = directory.resolve(release.chart());
        Optional<Profile> profile = Profiles.of(release.chart());
        if (helm.isPresent() && (chart.isLocal() || !offline && profile.isEmpty())) {
            return withHelm(
                    new Release(release.name(), release.namespace(), chart, release.values(), release.postRender()),
                    kubernetesVersion);
        }
        if (profile.isPresent()) {
            return fromProfile(profile.get(), release);
        }
        return Rendering.nothing(
                chart.isLocal() || !offline
                        ? "helm is needed to render " + chart
                                + ". Put it on PATH; `slurmstack rehearse` also installs it."
                        : "the chart " + chart + " is not at hand offline. Put it in the folder of --charts or "
                                + ChartDirectory.VARIABLE + ".");
    }

    private Rendering withHelm(Release release, String kubernetesVersion) {
        try {
            return new Rendering(
                    Rendering.Basis.HELM, helm.orElseThrow().template(release, kubernetesVersion), List.of());
        } catch (ToolFailure | BadInput e) {
            boolean certain = release.chart().isLocal()
                    && Files.exists(Path.of(release.chart().reference()))
                    && !Unknown.in(release.values());
            return new Rendering(
                    certain ? Rendering.Basis.REFUSED : Rendering.Basis.NOTHING,
                    List.of(),
                    List.of("Helm cannot render " + release.chart() + ": " + e.getMessage()));
        }
    }

    private static Rendering fromProfile(Profile profile, Release release) {
        List<String> gaps = profile.beyondProfile().stream()
                .filter(path -> path.endsWith(OFF)
                        ? Json.at(release.values(), path.replace(OFF, ""))
                                .asText()
                                .equals("false")
                        : isOn(Json.at(release.values(), path)))
                .map(path -> "the value " + path
                        + " changes the pods in a way that only the chart itself shows. Put the chart in the folder of --charts or "
                        + ChartDirectory.VARIABLE + ".")
                .toList();
        List<KubeObject> objects = profile.objects(release).stream()
                .map(object -> release.postRender().applied(object.inNamespace(release.namespace())))
                .toList();
        return new Rendering(Rendering.Basis.PROFILE, objects, gaps);
    }

    private static boolean isOn(JsonNode value) {
        return value.isContainerNode() ? !value.isEmpty() : !Set.of("", "false").contains(Json.text(value));
    }
}
