package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/** @deprecated {@link SlurmCluster} makes the namespaces */
@Deprecated
public final class Namespaces extends Component {
    public Namespaces(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        this(name, cluster, plan, Map.of(), options);
    }

    public Namespaces(
            String name,
            Cluster cluster,
            Plan plan,
            Map<String, Output<String>> given,
            ComponentResourceOptions options) {
        super("Namespaces", name, obj(), PlannedPart.on(cluster, plan, given), options);
        PlannedPart.register(this, cluster);
    }
}
