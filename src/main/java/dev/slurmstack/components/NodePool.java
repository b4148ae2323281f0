package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Exports;
import java.util.Map;

/**
 * Nodes that are alike. On an {@link EksCluster} it is a managed node group. On an {@link ExistingCluster} it describes
 * nodes that are there, and creates nothing.
 */
public final class NodePool extends Component {
    private final String pool;

    public NodePool(String name, NodePoolArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public NodePool(String name, NodePoolArgs args, ComponentResourceOptions options) {
        this(name, Composition.entryName(name, args), Composition.ofEntry("NodePool", name, "pools", args), options);
    }

    private NodePool(String name, String pool, Composition composition, ComponentResourceOptions options) {
        super(
                composition.bundle("pools." + pool).type(),
                name,
                composition.bundle("pools." + pool).inputs(),
                composition,
                options);
        this.pool = pool;
        register(
                composition.bundle("pools." + pool).type(),
                bundle -> bundle.key().equals("pools." + pool));
    }

    /** The labels by which a pod selects its nodes. */
    public Output<Map<String, String>> nodeSelector() {
        return Output.of(composition.plan().pool(pool).selector());
    }

    /** The name of its group in EKS; an empty text on an existing cluster. */
    public Output<String> nodeGroupName() {
        return registrar.outputs(Exports.NODE_GROUP).getOrDefault(pool, Output.of(""));
    }

    @Override
    Map<String, Output<?>> outputs() {
        return Map.of("nodeSelector", nodeSelector(), "nodeGroupName", nodeGroupName());
    }
}
