package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import java.util.Map;

/** The namespaces that we own, and the pull secret. One that the stack file names as existing is never among them. */
public final class Namespaces extends Component {
    public Namespaces(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        this(name, cluster, plan, Map.of(), options);
    }

    /** @param given a value for each of {@link Plan#configSecrets()} */
    public Namespaces(
            String name,
            Cluster cluster,
            Plan plan,
            Map<String, Output<String>> given,
            ComponentResourceOptions options) {
        super("Namespaces", name, options);
        new Installer(this, cluster).withConfig(given).install(plan.namespaces());
        finish();
    }
}
