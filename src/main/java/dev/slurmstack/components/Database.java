package dev.slurmstack.components;

import java.util.Map;
import com.pulumi.core.Output;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;

/** The database of Slurm's accounting, and its password. Make Slurm depend on it. */
public final class Database extends Component {
    /** @param given a value for each of {@link Plan#configSecrets()} */
public Database(String name, Cluster cluster, Plan plan, Map<String, Output<String>> given, ComponentResourceOptions options) {
        super("Database", name, options);
        new Installer(this, cluster, given).install(plan.database());
        finish();
    }
}
