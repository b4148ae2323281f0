package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import java.util.Map;
import java.util.Optional;

/** The Slurm release, with its keys and its state. Make it depend on the operator and on the claims that it mounts. */
public final class Slurm extends Component {
    private final Optional<Output<Map<String, String>>> joinBundle;

    public Slurm(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        this(name, cluster, plan, Map.of(), options);
    }

    /** @param given a value for each of {@link Plan#configSecrets()} */
    public Slurm(
            String name,
            Cluster cluster,
            Plan plan,
            Map<String, Output<String>> given,
            ComponentResourceOptions options) {
        super("Slurm", name, options);
        Output<String> key = new Installer(this, cluster)
                .withConfig(given)
                .install(plan.slurm())
                .secret(Names.SLURM_KEY_SECRET);
        joinBundle = plan.join().map(join -> key.applyValue(join::files));
        finish();
    }

    /** A secret: the files, by name, with which a bare-metal host joins. Empty when the stack has no such host. */
    public Optional<Output<Map<String, String>>> joinBundle() {
        return joinBundle;
    }
}
