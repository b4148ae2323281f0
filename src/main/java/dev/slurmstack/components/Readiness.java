package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/** The gate inside a {@link Stack}: a Job that fails {@code up} unless jobs run. */
public final class Readiness extends Component {
    /** @deprecated use {@link SlurmCluster} */
    @Deprecated
    public Readiness(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Readiness", name, obj(), PlannedPart.on(cluster, plan, Map.of()), options);
        PlannedPart.register(this, cluster);
    }

    Readiness(Declared child, Component root, ComponentResourceOptions options) {
        super(child, root, options);
    }
}
