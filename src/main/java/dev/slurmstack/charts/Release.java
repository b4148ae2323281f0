package dev.slurmstack.charts;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;

/** A chart with its values. */
public record Release(String name, String namespace, Chart chart, ObjectNode values) {
    /** The name that Helm's usual {@code fullname} helper gives. */
    String fullName(String chartName) {
        String base = Json.text(values.path("nameOverride"), chartName);
        return Json.text(values.path("fullnameOverride"), name.contains(base) ? name : name + "-" + base);
    }

    String targetNamespace() {
        return Json.text(values.path("namespaceOverride"), namespace);
    }
}
