package dev.slurmstack.status;

import dev.slurmstack.data.Words;
import java.util.stream.Stream;

/** Slurm's reasons for which a job waits, in plain words. The first that matches counts. */
enum Waiting {
    IN_TURN("Resources|Priority|None", "They wait for free nodes, in their turn.", "squeue --start --jobs=%s"),
    HELD_AFTER_A_FAULT(
            "(?i).*requeued.held.*|JobHoldMaxRequeue",
            "Their launch failed, and they are held until someone releases them.",
            "scontrol release %s"),
    HELD("JobHeld.*", "They are held.", "scontrol release %s"),
    NEVER("DependencyNeverSatisfied", "A job that they depend on has failed, so they will never start.", "scancel %s"),
    DEPENDENCY("Dependency", "They wait for other jobs.", "scontrol show job %s"),
    LATER("BeginTime", "Their start time has not come.", "scontrol show job %s"),
    ARRAY("JobArrayTaskLimit", "Their array runs as many tasks at once as it allows.", "scontrol show job %s"),
    ACCOUNT(
            "Assoc.*",
            "Their user or account is at a limit, or they ask for more than it allows.",
            "sacctmgr show associations"),
    QOS("QOS.*|Max.*PerAccount", "Their QOS is at a limit, or they ask for more than it allows.", "sacctmgr show qos"),
    PARTITION(
            "Partition(Time|Node)Limit|PartitionConfig|MaxMemPerLimit",
            "They ask for more than their partition has or allows.",
            "scontrol show job %s"),
    CLOSED("Partition(Down|Inactive)", "Their partition is closed.", "scontrol show partition"),
    NODES(
            "ReqNodeNotAvail.*|NodeDown|Nodes required.*",
            "Nodes that they need are down, drained or reserved, or their pool has yet to grow.",
            "sinfo --list-reasons"),
    OTHER(".*", "", "scontrol show job %s");

    private final String reasons;
    final String meaning;
    private final String next;

    Waiting(String reasons, String meaning, String next) {
        this.reasons = reasons;
        this.meaning = meaning;
        this.next = next;
    }

    static Waiting of(SlurmView.Jobs jobs) {
        return Stream.of(values())
                .filter(waiting -> jobs.reason().matches(waiting.reasons))
                .findFirst()
                .orElse(OTHER);
    }

    String next(SlurmView.Jobs jobs) {
        return next.replace("%s", Words.shellWord(jobs.example()));
    }
}
