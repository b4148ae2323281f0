package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Slinky's kinds with no schema: enough for a rehearsal's API server to hold the custom resources. */
final class SlinkyCrdsProfile implements Profile {
    @Override
    public Chart chart() {
        return Pins.SLINKY_CRDS;
    }

    @Override
    public List<KubeObject> objects(Release release) {
        return Stream.of("Accounting", "Controller", "LoginSet", "NodeSet", "RestApi", "Token")
                .map(SlinkyCrdsProfile::definition)
                .toList();
    }

    private static KubeObject definition(String kind) {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        ObjectNode schema = obj("openAPIV3Schema", obj("type", "object", "x-kubernetes-preserve-unknown-fields", true));
        return KubeObject.of(
                "apiextensions.k8s.io/v1",
                "CustomResourceDefinition",
                "",
                plural + "." + Slinky.GROUP,
                obj(
                        "spec",
                        obj(
                                "group",
                                Slinky.GROUP,
                                "scope",
                                "Namespaced",
                                "names",
                                obj("kind", kind, "plural", plural),
                                "versions",
                                arr(obj("name", Slinky.VERSION, "served", true, "storage", true, "schema", schema)))));
    }

    @Override
    public Map<String, String> placementPaths(Release release) {
        return Map.of();
    }

    @Override
    public List<String> beyondProfile() {
        return List.of();
    }
}
