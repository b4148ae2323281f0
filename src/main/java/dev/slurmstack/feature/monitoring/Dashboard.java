package dev.slurmstack.feature.monitoring;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Vendor;
import java.util.ArrayList;
import java.util.List;

/** Lays out the panels of dashboard.yaml as Grafana stores them. */
record Dashboard(String name, String namespace, List<Vendor> vendors) {
    private static final int COLUMNS = 24;
    private static final ObjectNode SOURCE = obj("type", "prometheus", "uid", "${source}");

    ObjectNode toJson(JsonNode written) {
        List<JsonNode> graphs = new ArrayList<>(Json.items(written.path("graphs")));
        vendors.forEach(vendor -> graphs.add(obj(
                "title",
                "How busy the accelerators are (" + vendor.resource() + ")",
                "unit",
                "percent",
                "about",
                "By the maker's own exporter. A low figure while jobs hold them means that those jobs waste them.",
                "queries",
                obj(
                        "average",
                        "avg(" + vendor.exporter().use() + ")",
                        "least",
                        "min(" + vendor.exporter().use() + ")"))));
        List<JsonNode> figures = Json.items(written.path("figures"));
        List<ObjectNode> panels = new ArrayList<>();
        int width = COLUMNS / figures.size();
        for (int i = 0; i < figures.size(); i++) {
            panels.add(panel(panels.size(), "stat", figures.get(i), obj("x", i * width, "y", 0, "w", width, "h", 4)));
        }
        for (int i = 0; i < graphs.size(); i++) {
            panels.add(panel(
                    panels.size(),
                    "timeseries",
                    graphs.get(i),
                    obj("x", i % 2 * COLUMNS / 2, "y", 4 + i / 2 * 8, "w", COLUMNS / 2, "h", 8)));
        }
        return obj(
                "uid",
                "slurm-" + Digests.sha256(namespace + "/" + name).substring(0, 12),
                "title",
                "Slurm: " + name,
                "tags",
                arr("slurm"),
                "schemaVersion",
                39,
                "refresh",
                "1m",
                "time",
                obj("from", "now-24h", "to", "now"),
                "panels",
                panels,
                "templating",
                obj(
                        "list",
                        arr(obj(
                                "name",
                                "source",
                                "label",
                                "Prometheus",
                                "type",
                                "datasource",
                                "query",
                                "prometheus"))));
    }

    private static ObjectNode panel(int index, String type, JsonNode written, ObjectNode place) {
        List<ObjectNode> targets = new ArrayList<>();
        written.path("queries")
                .forEachEntry((legend, query) -> targets.add(
                        obj("refId", Character.toString('A' + targets.size()), "expr", query, "legendFormat", legend)));
        return obj(
                "id",
                index + 1,
                "type",
                type,
                "title",
                written.path("title"),
                "description",
                written.path("about"),
                "gridPos",
                place,
                "datasource",
                SOURCE,
                "targets",
                targets,
                "fieldConfig",
                obj(
                        "defaults",
                        obj(
                                "unit",
                                Json.text(written.path("unit"), "short"),
                                "min",
                                0,
                                "color",
                                obj("mode", "palette-classic"))));
    }
}
