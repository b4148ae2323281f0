package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.schedule.Schedule;

/** One question about a cluster. */
public interface Rule {
    /**
     * @param id stable: users' configuration and waivers name it
     * @param promise what holds when the rule finds nothing
     * @param remedy what to do in general; a finding's own fix is more exact
     */
    record About(String id, Level level, String promise, String remedy) {}

    About about();

    void check(ClusterModel model, Schedule schedule, Verdicts verdicts);
}
