package dev.slurmstack.preflight;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Late;
import dev.slurmstack.plan.Part;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.SentResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The resources that the components register for a plan, as far as the rules read them. A test holds each input here
 * against what the components really send.
 */
public final class PlannedResources {
    private static final String URN_PREFIX = "urn:pulumi:plan::plan::slurmstack:index:Stack$";

    private PlannedResources() {}

    public static List<SentResource> of(Plan plan) {
        List<SentResource> resources = new ArrayList<>();
        plan.eks().ifPresent(eks -> resources.addAll(new PlannedAws(plan, eks).resources()));
        plan.existing().ifPresent(existing -> {
            resources.add(
                    resource(SentResource.EXISTING_CLUSTER, plan.name() + "-cluster", existing.inputs(), Map.of()));
            plan.pools()
                    .forEach(pool -> resources.add(resource(
                            SentResource.EXISTING_POOL,
                            plan.name() + "-pool-" + pool.name(),
                            pool.nodes().toJson(),
                            Map.of())));
        });
        plan.parts().forEach(part -> resources.add(resource(part)));
        return resources;
    }

    private static SentResource resource(Part part) {
        if (part instanceof Part.Install install) {
            Release release = install.release();
            return resource(
                    SentResource.RELEASE,
                    release.name(),
                    obj(
                            "name",
                            release.name(),
                            "namespace",
                            release.namespace(),
                            "chart",
                            release.chart().reference(),
                            "version",
                            release.chart().version(),
                            "repositoryOpts",
                            release.chart().repository().map(url -> obj("repo", url)),
                            "createNamespace",
                            Json.when(install.createNamespace(), true),
                            "values",
                            Json.unlessEmpty(release.values())),
                    Map.of());
        }
        KubeObject object =
                part instanceof Part.Secret secret ? secret.holding(Unknown.VALUE) : ((Part.Manifest) part).object();
        return resource(object.pulumiType(), object.id(), object.json(), Map.of());
    }

    static SentResource resource(String type, String name, ObjectNode inputs, Map<String, List<String>> dependencies) {
        JsonNode known = Json.mapTexts(inputs, text -> Late.is(text) ? Unknown.VALUE : text);
        return new SentResource(urn(type, name), type, name, "", (ObjectNode) known, dependencies);
    }

    static String urn(String type, String name) {
        return URN_PREFIX + type + "::" + name;
    }
}
