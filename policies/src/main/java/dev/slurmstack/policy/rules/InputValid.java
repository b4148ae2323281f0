package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;

/** What could not be read at all. */
final class InputValid implements Rule {
    @Override
    public About about() {
        return new About(
                "input-valid",
                Level.MANDATORY,
                "Helm renders each release whose chart is at hand, and each pod's quantities can be read.",
                "Correct the value that the message names.");
    }

    @Override
    public void check(ClusterModel model, Verdicts verdicts) {
        model.refusals()
                .forEach(refusal ->
                        verdicts.fails(refusal.object(), refusal.origin(), refusal.reason(), about().remedy()));
    }
}
