package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** cert-manager, Slinky's CRDs and its operator. Make it depend on the namespaces. */
public final class SlinkyOperator extends Component {
    public SlinkyOperator(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("SlinkyOperator", name, options);
        new Installer(this, cluster).install(plan.operator());
        finish();
    }
}
