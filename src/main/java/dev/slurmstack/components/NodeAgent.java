package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** The pod that annotates Nodes with their topology and drain state. Make Slurm depend on it: workers wait for it. */
public final class NodeAgent extends Component {
    public NodeAgent(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("NodeAgent", name, options);
        new Installer(this, cluster).install(plan.agent());
        finish();
    }
}
