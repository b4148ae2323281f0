package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Pool;
import java.util.Map;

/** @deprecated use {@link NodePool}, which registers the same resource */
@Deprecated
public final class ExistingNodePool extends ComponentResource {
    public ExistingNodePool(String name, Pool pool, ComponentResourceOptions options) {
        super(
                Declared.COMPONENT + "ExistingNodePool",
                name,
                Component.Published.of(pool.nodes().toJson()),
                options);
        registerOutputs(Map.<String, Output<?>>of());
    }
}
