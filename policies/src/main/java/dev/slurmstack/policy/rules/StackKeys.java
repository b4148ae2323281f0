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
                "The regions, zones, versions, addresses, users, SSH keys, accounts and QOS in a stack file are valid. Its scripts can run, and its raw values remove nothing that the stack needs. Only `check` and slurmstack's own program apply this rule, because the policy pack does not see the stack file.",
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
