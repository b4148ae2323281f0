package dev.slurmstack.placing;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of a pod's placement. */
enum Facet {
    TOLERATIONS("tolerations", ".*tolerations"),
    NODE_SELECTOR("nodeSelector", ".*node_?selectors?"),
    AFFINITY("affinity", "affinity");

    private final String key;
    private final Pattern inValues;

    Facet(String key, String inValues) {
        this.key = key;
        this.inValues = Pattern.compile(inValues, Pattern.CASE_INSENSITIVE);
    }

    /** The field that a key of a chart's values seems to be for. */
    static Optional<Facet> named(String key) {
        return Stream.of(values())
                .filter(field -> field.inValues.matcher(key).matches())
                .findFirst();
    }

    String key() {
        return key;
    }

    /** A missing node where the placement leaves it unset. */
    JsonNode in(Placement placement) {
        return placement.toJson().path(key);
    }

    /** A valid value that holds the mark. */
    JsonNode marked(String mark) {
        return switch (this) {
            case TOLERATIONS -> arr(Toleration.exists(mark, Taint.NO_SCHEDULE));
            case NODE_SELECTOR -> obj(mark, "probe");
            case AFFINITY -> NodeAffinity.requiring(mark, List.of("probe"));
        };
    }
}
