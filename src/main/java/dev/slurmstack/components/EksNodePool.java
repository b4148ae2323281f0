package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Pool;
import java.util.Map;

/** @deprecated use {@link NodePool}, which registers the same resources */
@Deprecated
public final class EksNodePool extends Component {
    public EksNodePool(String name, EksCluster cluster, Pool pool, ComponentResourceOptions options) {
        super("EksNodePool", name, obj(), PlannedPart.on(cluster, cluster.composition.plan(), Map.of()), options);
        register(composition.plan().eks().orElseThrow().bundleOf(pool).body());
    }
}
