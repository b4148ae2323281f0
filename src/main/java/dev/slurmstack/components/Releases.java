package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** The charts that the stack file lists under {@code releases}. Make it depend on every pool. */
public final class Releases extends Component {
    public Releases(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Releases", name, options);
        new Installer(this, cluster).install(plan.otherReleases());
        finish();
    }
}
