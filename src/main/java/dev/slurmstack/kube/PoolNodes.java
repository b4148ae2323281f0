package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Nodes that are alike. A pool of size zero is still a shape that pods can be matched against.
 *
 * @param size the most that it has
 * @param zones the zones over which the nodes are spread, if their labels name none
 */
public record PoolNodes(
        String name,
        int size,
        Map<String, String> labels,
        List<Taint> taints,
        Resources allocatable,
        List<String> zones,
        int least)
        implements JsonValue {
    /** Marks a Node that exists only while jobs need it. */
    public static final String ON_DEMAND = "slurmstack.dev/on-demand";

    /** Marks a Node that stands for one of a pool. It is an annotation, so no selector can match it. */
    public static final String ANNOTATION = Labels.POOL;

    public PoolNodes(
            String name,
            int size,
            Map<String, String> labels,
            List<Taint> taints,
            Resources allocatable,
            List<String> zones) {
        this(name, size, labels, taints, allocatable, zones, size);
    }

    public static PoolNodes read(JsonNode json) {
        return new PoolNodes(
                Json.text(json.path("name")),
                json.path("size").asInt(),
                Json.textMap(json.path("labels")),
                Json.list(json.path("taints"), Taint::read),
                Resources.read(json.path("allocatable")),
                Json.texts(json.path("zones")),
                json.path("least").asInt(json.path("size").asInt()));
    }

    public List<KubeObject> nodes() {
        return IntStream.range(0, size).mapToObj(this::node).toList();
    }

    public KubeObject node(int index) {
        String nodeName = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-") + "-node-" + index;
        Map<String, String> all = new TreeMap<>(labels);
        all.putIfAbsent(Labels.HOSTNAME, nodeName);
        if (!zones.isEmpty()) {
            all.putIfAbsent(Labels.ZONE, zones.get(index % zones.size()));
        }
        return KubeObject.of(
                "v1",
                "Node",
                "",
                nodeName,
                obj(
                        "metadata",
                                obj(
                                        "labels",
                                        all,
                                        "annotations",
                                        obj(
                                                ANNOTATION,
                                                name,
                                                ON_DEMAND,
                                                Json.when(index >= least && index < size, "true"))),
                        "spec", obj("taints", taints),
                        "status",
                                obj(
                                        "capacity", allocatable,
                                        "allocatable", allocatable,
                                        "conditions", arr(obj("type", "Ready", "status", "True")))));
    }

    @Override
    public ObjectNode toJson() {
        return obj(
                "name",
                name,
                "size",
                size,
                "least",
                Json.when(least < size, least),
                "labels",
                labels,
                "taints",
                taints,
                "allocatable",
                allocatable,
                "zones",
                zones);
    }
}
