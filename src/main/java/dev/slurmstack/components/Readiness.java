package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** A Job that fails {@code up} unless Slurm answers and its workers have joined. Make it depend on Slurm and every pool. */
public final class Readiness extends Component {
    public Readiness(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Readiness", name, options);
        new Installer(this, cluster).install(plan.readiness());
        finish();
    }
}
