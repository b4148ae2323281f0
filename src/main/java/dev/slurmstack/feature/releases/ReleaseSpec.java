package dev.slurmstack.feature.releases;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Inline;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.PlacementSpec;
import java.util.List;
import java.util.Optional;

/** A chart of the user's. */
public record ReleaseSpec(
        @Key(
                value =
                        "A path from the stack file that starts with `.` or `/`, an `oci://` address, or a name in `repository`.",
                form = Form.LINE,
                holds = Key.Holds.PATH)
        String chart,

        @Key(value = "The URL of the chart's repository.", form = Form.URL)
        Optional<String> repository,

        @Key(value = "The chart's version. Default: the newest.", form = Form.LINE)
        Optional<String> version,

        @Key(
                value =
                        "Where it is installed. The namespace is created if it is missing, and never deleted. Default: Slurm's.",
                form = Form.NAMESPACE)
        Optional<String> namespace,

        @Key(
                value =
                        "The dotted paths in its values that get the services' `tolerations`, `nodeSelector` and `affinity`. \"\" is the top level, and [] is none. Default: each pod is placed for you.",
                form = Form.VALUES_PATH)
        Optional<List<String>> placementPaths,

        @Inline PlacementSpec placement,
        @Key("Its values, merged last.") Optional<ObjectNode> values) {
    public boolean isLocal() {
        return chart.startsWith(".") || chart.startsWith("/");
    }
}
