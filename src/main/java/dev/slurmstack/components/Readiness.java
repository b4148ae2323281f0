package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;

/** The gate: a Job that fails {@code up} unless jobs run. Make it depend on Slurm and every pool. */
public final class Readiness extends Component {
    private final Output<String> report;
    private final Output<String> sshAddress;

    public Readiness(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("Readiness", name, options);
        Installer installed = new Installer(this, cluster).install(plan.readiness());
        report = installed.annotation("Job/" + Names.READINESS_JOB, Names.REPORT);
        sshAddress = installed.annotation("Job/" + Names.READINESS_JOB, Names.SSH_ADDRESS);
        finish();
    }

    /** What the gate found when it last ran: a line with the time, and then one for each warning and each job. */
    public Output<String> report() {
        return report;
    }

    /** The login pods' load balancer, or without one their Service's name inside the cluster. */
    public Output<String> sshAddress() {
        return sshAddress;
    }
}
