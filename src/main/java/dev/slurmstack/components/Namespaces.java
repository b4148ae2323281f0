package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** The namespaces that we own. One that the stack file names as existing is never among them. */
public final class Namespaces extends Component {
    public Namespaces(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Namespaces", name, options);
        new Installer(this, cluster).install(plan.namespaces());
        finish();
    }
}
