package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/** @deprecated {@link SlurmCluster} makes the database of Slurm's accounting */
@Deprecated
public final class Database extends Component {
    public Database(
            String name,
            Cluster cluster,
            Plan plan,
            Map<String, Output<String>> given,
            ComponentResourceOptions options) {
        super("Database", name, obj(), PlannedPart.on(cluster, plan, given), options);
        PlannedPart.register(this, cluster);
    }
}
