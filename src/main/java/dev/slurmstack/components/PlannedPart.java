package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import java.util.Map;

/** @deprecated what the entry points that take a plan share */
@Deprecated
final class PlannedPart {
    private PlannedPart() {}

    /** The cluster may be an implementation of the caller's own. */
    static Composition on(Cluster cluster, Plan plan, Map<String, Output<String>> secrets) {
        if (plan.pools().stream().anyMatch(Pool::scales)) {
            throw new RunException(
                    "A pool whose size is a range needs Stack or SlurmCluster. The constructors that take a plan make no scaler.");
        }
        if (plan.bundles().stream().anyMatch(bundle -> bundle.type().equals("Monitoring"))) {
            throw new RunException(
                    "`monitoring` needs Stack or SlurmCluster. The constructors that take a plan do not install it.");
        }
        return cluster instanceof Component ours ? Composition.of(plan, secrets, ours) : Composition.of(plan, secrets);
    }

    static void register(Component component, Cluster cluster) {
        String type = component.pulumiResourceType().substring(Declared.COMPONENT.length());
        component.registrar.providers.put("kubernetes", cluster.kubernetes());
        component.register(type, bundle -> bundle.type().equals(type));
    }
}
