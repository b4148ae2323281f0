package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/** @deprecated {@link SlurmCluster} makes the device plugins */
@Deprecated
public final class DevicePlugins extends Component {
    public DevicePlugins(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("DevicePlugins", name, obj(), PlannedPart.on(cluster, plan, Map.of()), options);
        PlannedPart.register(this, cluster);
    }
}
