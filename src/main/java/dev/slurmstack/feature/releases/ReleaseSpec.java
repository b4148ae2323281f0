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
                        "The chart: a name in `repository`, an `oci://` address, or a path that starts with `.` or `/`. A relative path starts at the stack file's folder.",
                form = Form.LINE,
                holds = Key.Holds.PATH)
        String chart,

        @Key(value = "The URL of the chart's repository.", form = Form.URL)
        Optional<String> repository,

        @Key(value = "The chart's version. Default: the newest.", form = Form.LINE)
        Optional<String> version,

        @Key(
                value =
                        "The namespace in which the chart is installed. It is created if it is missing, and never deleted. Default: Slurm's namespace.",
                form = Form.NAMESPACE)
        Optional<String> namespace,

        @Key(
                value =
                        "Chooses by hand where in the chart's values the `tolerations`, `nodeSelector` and `affinity` of the service pods are written. Each item is a dotted path, and \"\" is the top level. An empty list writes them nowhere. Default: slurmstack finds the paths by rendering the chart.",
                form = Form.VALUES_PATH)
        Optional<List<String>> placementPaths,

        @Inline PlacementSpec placement,

        @Key("The chart's Helm values. They override any that slurmstack sets.")
        Optional<ObjectNode> values) {
    public boolean isLocal() {
        return chart.startsWith(".") || chart.startsWith("/");
    }
}
