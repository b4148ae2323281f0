package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.Quantity;
import java.util.Map;
import java.util.Optional;

/** What any of the pods that we deploy may be given. */
public record PodKeys(
        @Key(
                value =
                        "The image of the main container, with a tag or a digest. Default: Slinky's image, at the version that slurmstack pins.",
                form = Form.IMAGE)
        Optional<String> image,

        @Key(
                value =
                        "The requests and limits of the main container. Each one that you give overrides the one that slurmstack works out.",
                orElse = "{}")
        Amounts resources,

        @Inline PlacementSpec placement,

        @Key(
                "Helm values for the section of Slinky's chart that describes these pods. They override the values that slurmstack sets there.")
        Optional<ObjectNode> values) {
    /** A container's resources. */
    public record Amounts(
            @Key(value = "What the scheduler sets aside for the container, by resource name.", form = Form.RESOURCE)
            Map<String, Quantity> requests,

            @Key(value = "The most that the container may use, by resource name.", form = Form.RESOURCE)
            Map<String, Quantity> limits) {}
}
