package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** The device plugins that the pools need. Make it depend on the namespaces. */
public final class DevicePlugins extends Component {
    public DevicePlugins(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("DevicePlugins", name, options);
        new Installer(this, cluster).install(plan.devicePlugins());
        finish();
    }
}
