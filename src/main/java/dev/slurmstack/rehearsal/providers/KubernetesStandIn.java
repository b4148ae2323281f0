package dev.slurmstack.rehearsal.providers;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Profiles;
import dev.slurmstack.charts.Release;
import dev.slurmstack.charts.Rendering;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Stands in for the Kubernetes provider. It applies objects and rendered releases as they come, and waits for no pod. */
public final class KubernetesStandIn extends ProviderStandIn {
    /** What others need comes first, as with Helm. */
    private static final List<String> FIRST =
            List.of("Namespace", "CustomResourceDefinition", "PriorityClass", "ServiceAccount", "Secret", "ConfigMap");

    private static final Duration DELETION_LIMIT = Duration.ofMinutes(2);

    private final Api api;
    private final ChartRenderer charts;
    private final Map<String, List<KubeObject>> applied = new ConcurrentHashMap<>();
    private final Map<String, Rendering.Basis> bases = new ConcurrentHashMap<>();

    public KubernetesStandIn(Api api, ChartRenderer charts) {
        super(Pins.KUBERNETES_PROVIDER);
        this.api = api;
        this.charts = charts;
    }

    /** The releases whose objects came about in this way. */
    public List<String> releases(Rendering.Basis basis) {
        return bases.keySet().stream()
                .filter(name -> bases.get(name) == basis)
                .sorted()
                .toList();
    }

    @Override
    ObjectNode computed(SentResource resource) {
        int revision = Integer.parseInt(Json.digest(resource.inputs()).substring(0, 6), 16);
        return obj(
                "status",
                Json.when(
                        resource.type().equals(SentResource.RELEASE), obj("status", "deployed", "revision", revision)));
    }

    @Override
    void put(SentResource resource) {
        List<KubeObject> objects = resource.type().equals(SentResource.RELEASE)
                ? render(resource.asRelease())
                : List.of(resource.asObject().orElseThrow());
        Set<String> kept = objects.stream()
                .filter(object -> !isHook(object))
                .map(KubeObject::id)
                .collect(toSet());
        delete(applied.getOrDefault(resource.id(), List.of()).stream()
                .filter(old -> !kept.contains(old.id()))
                .toList());
        if (resource.inputs().path("createNamespace").asBoolean()) {
            api.apply(KubeObject.namespace(resource.asRelease().namespace()));
        }
        objects.forEach(api::apply);
        applied.put(resource.id(), objects);
    }

    private List<KubeObject> render(Release release) {
        Rendering rendering = charts.render(release, Helm.ASSUMED_KUBERNETES);
        if (rendering.basis() == Rendering.Basis.REFUSED || rendering.basis() == Rendering.Basis.NOTHING) {
            throw new ToolFailure(String.join(" ", rendering.gaps()));
        }
        bases.put(release.name(), rendering.basis());
        // No operator of a chart's runs here, and the scheduler must still place the pods that it would make.
        Stream<KubeObject> made = Profiles.of(release.chart()).stream()
                .flatMap(profile -> profile.madeByItsPods(release).stream())
                .filter(object -> object.spec().has("template"));
        return Stream.concat(rendering.objects().stream(), made)
                .filter(object ->
                        !isHook(object) || object.annotation("helm.sh/hook").matches(".*(install|upgrade).*"))
                .sorted(Comparator.comparingInt(
                        object -> FIRST.contains(object.kind()) ? FIRST.indexOf(object.kind()) : FIRST.size()))
                .toList();
    }

    private static boolean isHook(KubeObject object) {
        return !object.annotation("helm.sh/hook").isEmpty();
    }

    @Override
    void remove(SentResource resource) {
        delete(applied.remove(resource.id()));
    }

    private void delete(List<KubeObject> objects) {
        objects.forEach(api::delete);
        for (KubeObject object : objects) {
            if (!Waits.until(DELETION_LIMIT, () -> api.get(object).isEmpty())) {
                throw new ToolFailure(object.ref() + " was not gone after " + DELETION_LIMIT.toSeconds() + " s");
            }
        }
    }

    @Override
    Set<String> replacing(String type) {
        if (type.equals(SentResource.RELEASE)) {
            return Set.of("name", "namespace");
        }
        return Set.of(
                "metadata.name",
                "metadata.namespace",
                type.endsWith(":Job") ? "spec.template" : "spec.storageClassName");
    }

    @Override
    boolean deletesBeforeReplacing() {
        return true;
    }
}
