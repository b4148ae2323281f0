package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Three Deployments, and a hook Job that fails the install if it cannot be scheduled. */
final class CertManagerProfile implements ConventionalProfile {
    @Override
    public Chart chart() {
        return Pins.CERT_MANAGER;
    }

    @Override
    public List<ChartPod> pods(Release release) {
        return List.of(
                pod(release, "Deployment", ""),
                pod(release, "Deployment", "cainjector"),
                pod(release, "Deployment", "webhook"),
                pod(release, "Job", "startupapicheck"));
    }

    @Override
    public List<KubeObject> objects(Release release) {
        boolean withKinds =
                Stream.of("crds.enabled", "installCRDs").anyMatch(key -> Json.isTrue(Json.at(release.values(), key)));
        return Stream.concat(
                        Definitions.ofCertManager().stream().filter(kind -> withKinds),
                        ConventionalProfile.super.objects(release).stream())
                .toList();
    }

    private ChartPod pod(Release release, String kind, String part) {
        String component = part.isEmpty() ? "controller" : part;
        String name = release.fullName(chart().name()) + (part.isEmpty() ? "" : "-" + part);
        Map<String, String> labels = Map.of(
                Labels.APP,
                part.isEmpty() ? chart().name() : part,
                Labels.INSTANCE,
                release.name(),
                Labels.COMPONENT,
                component);
        return new ChartPod(
                kind,
                Json.text(release.values().path("namespace"), release.namespace()),
                name,
                part,
                labels,
                obj(
                        "replicaCount", 1,
                        "nodeSelector",
                                Json.merge(obj(Labels.OS, "linux"), Json.at(release.values(), "global.nodeSelector")),
                        "image",
                                obj(
                                        "repository",
                                        "quay.io/jetstack/cert-manager-" + component,
                                        "tag",
                                        chart().version())));
    }

    @Override
    public List<String> beyondProfile() {
        return List.of("extraObjects", "extraContainers", "volumes", "webhook.volumes", "cainjector.volumes");
    }
}
