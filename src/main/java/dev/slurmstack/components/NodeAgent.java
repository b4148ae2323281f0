package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/** @deprecated {@link SlurmCluster} makes the pod that annotates Nodes */
@Deprecated
public final class NodeAgent extends Component {
    public NodeAgent(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("NodeAgent", name, obj(), PlannedPart.on(cluster, plan, Map.of()), options);
        PlannedPart.register(this, cluster);
    }
}
