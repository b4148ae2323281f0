package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.schedule.Schedule;

/** The faults that a stack's keys show, and that nothing in what is sent would. */
final class StackKeys implements Rule {
    @Override
    public About about() {
        return new About(
                "stack-keys",
                Level.MANDATORY,
                "A stack's keys name regions, zones, versions, addresses, users, SSH keys, accounts and QOS that can exist, its scripts can be run, and its raw values take away nothing that it needs. The pack alone does not see these keys: `check` and the program do.",
                "Correct the key that the message names.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.flaws()
                .forEach(flaw -> verdicts.certainIf(flaw.certain())
                        .fails(
                                "Key/" + flaw.key(),
                                Origin.plain(flaw.key()),
                                flaw.key() + " " + flaw.message(),
                                flaw.fix()));
    }
}
