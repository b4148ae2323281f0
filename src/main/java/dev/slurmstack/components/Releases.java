package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/** @deprecated {@link ChartRelease} makes the user's charts */
@Deprecated
public final class Releases extends Component {
    public Releases(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Releases", name, obj(), PlannedPart.on(cluster, plan, Map.of()), options);
        PlannedPart.register(this, cluster);
    }
}
