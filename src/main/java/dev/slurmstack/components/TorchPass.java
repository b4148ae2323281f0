package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** TorchPass's Service and shell profile. Make Slurm depend on it: its pods mount the profile. */
public final class TorchPass extends Component {
    public TorchPass(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("TorchPass", name, options);
        new Installer(this, cluster).install(plan.torchpass());
        finish();
    }
}
