package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.Quantity;
import java.util.Map;
import java.util.Optional;

/** What any of the pods that we deploy may be given. */
public record PodKeys(
        @Key(
                value = "The main container's image, with a tag or a digest. Default: the pinned stock image.",
                form = Form.IMAGE)
        Optional<String> image,

        @Key(value = "The main container's requests and limits, over those that are derived.", orElse = "{}")
        Amounts resources,

        @Inline PlacementSpec placement,
        @Key("Raw chart values for this role, merged last.") Optional<ObjectNode> values) {
    /** A container's resources. */
    public record Amounts(
            @Key(value = "What the scheduler sets aside.", form = Form.RESOURCE)
            Map<String, Quantity> requests,

            @Key(value = "The most that it may use.", form = Form.RESOURCE)
            Map<String, Quantity> limits) {}
}
