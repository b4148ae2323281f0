package dev.slurmstack.feature.keys;

import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Rbac;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.StackSpec;
import java.util.stream.Stream;

/** The keeper replaces the keys inside the cluster, because only it can tell when no job runs. */
public record KeysFeature() implements Feature, Explains {
    public record Keys(
            @Key(
                    value =
                            "Raise this number to replace the keys with which Slurm's daemons and its REST API authenticate. No job starts until the running ones have ended, and then every Slurm pod restarts.",
                    orElse = "1",
                    min = 1)
            int keyGeneration) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    private static int generation(StackSpec spec) {
        return spec.keys(Keys.class).keyGeneration();
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        if (generation(site.spec()) > 1) {
            slurm.wanted().put("keyGeneration", generation(site.spec()));
            slurm.keeperMay().add(Rbac.rule("", "secrets", "get patch", Names.SLURM_KEY_SECRET, Names.JWT_KEY_SECRET));
            slurm.keeperMay().add(Rbac.rule("", "pods", "delete"));
        }
    }

    /** The operator keeps its token until it is restarted. */
    @Override
    public Stream<Bundle> bundles(Site site) {
        return Stream.of(Bundle.ofSlurm(
                        "keyGeneration",
                        scope -> new Rbac(scope, site.namespace(), Names.KEEPER)
                                .mayIn(
                                        Names.SYSTEM_NAMESPACE,
                                        "restart-operator",
                                        Rbac.rule("", "pods", "deletecollection"))))
                .filter(bundle -> generation(site.spec()) > 1);
    }

    @Override
    public void explain(Changes changes) {
        int old = generation(changes.before().spec());
        int next = generation(changes.after().spec());
        changes.told(resource -> resource.about().equals("keyGeneration"));
        changes.ifChanged(
                next > old ? Effect.RESTARTS_DAEMONS : Effect.HARMLESS,
                "keyGeneration",
                old,
                next,
                next < old
                        ? "The keys stay. They change only for a number above any that they have had."
                        : "No job starts until those that run have ended. Every Slurm pod then restarts with new keys, and every REST token is void."
                                + (changes.after().spec().externalNodes().isEmpty()
                                        ? ""
                                        : " Bare-metal hosts are down until you give them the new key."));
    }
}
