package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;

/** The gate: a Job that fails {@code up} unless jobs run. Make it depend on Slurm and every pool. */
public final class Readiness extends Component {
    private final Output<String> report;

    public Readiness(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Readiness", name, options);
        report = new Installer(this, cluster)
                .install(plan.readiness())
                .annotation("Job/" + Names.READINESS_JOB, Names.REPORT);
        finish();
    }

    /** What the gate found when it last ran: a line with the time, and then one for each warning and each job. */
    public Output<String> report() {
        return report;
    }
}
