package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/**
 * What a cluster needs once before Slurm: cert-manager, Slinky's CRDs and its operator. On EKS it also makes the add-ons
 * that need nodes, such as DNS.
 */
public final class SlinkyOperator extends Component {
    public SlinkyOperator(String name, SlinkyOperatorArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public SlinkyOperator(String name, SlinkyOperatorArgs args, ComponentResourceOptions options) {
        super(
                "SlinkyOperator",
                name,
                obj(),
                Composition.of("SlinkyOperator " + name, args.keys(), "", key -> true),
                options);
        register("SlinkyOperator", bundle -> bundle.key().matches("operator(\\..*)?"));
    }

    /** @deprecated use {@link SlinkyOperatorArgs} */
    @Deprecated
    public SlinkyOperator(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("SlinkyOperator", name, obj(), PlannedPart.on(cluster, plan, Map.of()), options);
        PlannedPart.register(this, cluster);
    }

    /** Where the operator runs. */
    public Output<String> namespace() {
        return Output.of(Names.SYSTEM_NAMESPACE);
    }

    @Override
    Map<String, Output<?>> outputs() {
        return Map.of("namespace", namespace());
    }
}
