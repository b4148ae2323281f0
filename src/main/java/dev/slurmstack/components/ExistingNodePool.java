package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Pool;
import java.util.Map;

/** Nodes that something else provides. It creates nothing: its inputs tell the policies what the nodes are like. */
public final class ExistingNodePool extends Component {
    public ExistingNodePool(String name, Pool pool, ComponentResourceOptions options) {
        super("ExistingNodePool", name, new JsonArgs(pool.nodes().toJson(), Map.of()), options);
        finish();
    }
}
