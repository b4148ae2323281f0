package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

/** Somebody's job, which fills one worker until it is told to end. It must never be restarted. */
record LongJob(Deployment stack, String user, String id, String node) {
    static LongJob start(Deployment stack, String user) {
        String id = Deployment.succeeds(
                        stack.tryAs(
                                user,
                                "rm -f end-*; sbatch --parsable --exclusive --no-requeue --wrap 'until [ -e end-$SLURM_JOB_ID ]; do sleep 1; done'"))
                .out()
                .strip();
        stack.eventually("squeue -h -j " + id + " -o %T", "RUNNING");
        return new LongJob(stack, user, id, stack.asAdmin("squeue -h -j " + id + " -o %N"));
    }

    void stillRuns() {
        assertThat(stack.asAdmin("scontrol show job " + id)).contains("JobState=RUNNING", "Restarts=0");
    }

    void endsNormally() {
        stillRuns();
        Deployment.succeeds(stack.tryAs(user, "touch end-" + id));
        stack.eventually("sacct -aXnP -j " + id + " -o State,ExitCode", "COMPLETED|0:0");
    }
}
