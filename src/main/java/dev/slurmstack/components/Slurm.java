package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Plan;
import java.util.Map;
import java.util.Optional;

/** The Slurm release inside a {@link Stack}, with its keys and its state. */
public final class Slurm extends Component {
    /** @deprecated use {@link SlurmCluster} */
    @Deprecated
    public Slurm(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        this(name, cluster, plan, Map.of(), options);
    }

    /** @deprecated use {@link SlurmCluster} */
    @Deprecated
    public Slurm(
            String name,
            Cluster cluster,
            Plan plan,
            Map<String, Output<String>> given,
            ComponentResourceOptions options) {
        super("Slurm", name, obj(), PlannedPart.on(cluster, plan, given), options);
        PlannedPart.register(this, cluster);
    }

    Slurm(Declared child, Component root, ComponentResourceOptions options) {
        super(child, root, options);
    }

    /** A secret: the files, by name, with which a bare-metal host joins. Empty when the stack has no such host. */
    public Optional<Output<Map<String, String>>> joinBundle() {
        return composition.plan().join().map(join -> registrar.asOne(Exports.JOIN_FILE));
    }
}
