package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.resources.ComponentResourceOptions;
import java.util.Map;

/** @deprecated {@link SlinkyOperator} makes the add-ons that need nodes */
@Deprecated
public final class EksAddons extends Component {
    public EksAddons(String name, EksCluster cluster, ComponentResourceOptions options) {
        super("EksAddons", name, obj(), PlannedPart.on(cluster, cluster.composition.plan(), Map.of()), options);
        PlannedPart.register(this, cluster);
    }
}
