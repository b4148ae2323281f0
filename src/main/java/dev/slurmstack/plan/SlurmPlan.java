package dev.slurmstack.plan;

import dev.slurmstack.charts.Release;
import java.util.ArrayList;
import java.util.List;

/** The Slurm release, and what must exist before it. */
final class SlurmPlan {
    private SlurmPlan() {}

    static Bundle of(Site site, Release release) {
        List<Part> first = new ArrayList<>(List.of(
                new Part.KeptSecret(
                        "auth-key", site.namespace(), Names.SLURM_KEY_SECRET, Names.SLURM_KEY, Part.Content.KEY),
                new Part.KeptSecret("jwt-key", site.namespace(), Names.JWT_KEY_SECRET, Names.JWT_KEY, Part.Content.KEY),
                // Ours rather than the operator's, so that Pulumi can protect it and `destroy` removes it.
                new Part.Manifest("controller-state", site.claim(Names.STATE_CLAIM, "10Gi"))));
        first.addAll(UsersPlan.parts(site));
        Role.all(site).filter(Role::hasSteps).forEach(role -> first.add(role.scripts(site.namespace())));
        var keeper = new KeeperPlan(site, release);
        first.addAll(keeper.needs());
        return Bundle.EMPTY
                .then(first)
                .then(keeper.deployment())
                .then(new Part.Install("release", release, false))
                .guarding(site.spec().protect(), "auth-key", "jwt-key", "controller-state");
    }
}
