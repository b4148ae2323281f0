package dev.slurmstack.spec;

import dev.slurmstack.data.Suggest;

/** Checks between the keys that describe the cluster as a whole. */
record ClusterChecks(StackSpec spec, Mistakes mistakes) {
    void run() {
        if (!mistakes.isUnread("eks") && !mistakes.isUnread("existing")) {
            mistakes.addIf(
                    spec.eks().isEmpty() && spec.existing().isEmpty(),
                    "eks",
                    "the cluster is not described. Add `eks` for a new one, or `existing` for one that you have.");
            mistakes.addIf(
                    spec.eks().isPresent() && spec.existing().isPresent(),
                    "existing",
                    "cannot be given with `eks`. Keep one.");
        }
        spec.eks().ifPresent(eks -> new EksChecks(spec, eks, mistakes).run());
        new LoginChecks(spec, mistakes).run();
        new PlacementChecks(mistakes).check("placement", spec.placement());
        spec.values()
                .keySet()
                .forEach(name -> mistakes.addIf(
                        !StackSpec.OWN_RELEASES.contains(name),
                        "values." + name,
                        "is no release of ours. " + Suggest.sentence(name, StackSpec.OWN_RELEASES)));
        mistakes.addIf(
                spec.certManager() == StackSpec.CertManager.EXISTING
                        && spec.eks()
                                .filter(eks -> eks.controlPlane().isEmpty())
                                .isPresent(),
                "certManager",
                "a new cluster has no cert-manager yet. Remove this.");
    }
}
