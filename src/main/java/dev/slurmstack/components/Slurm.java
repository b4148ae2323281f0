package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** The Slurm release, with its keys and its state. Make it depend on the operator and on the claims that it mounts. */
public final class Slurm extends Component {
    public Slurm(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Slurm", name, options);
        new Installer(this, cluster).install(plan.slurm());
        finish();
    }
}
