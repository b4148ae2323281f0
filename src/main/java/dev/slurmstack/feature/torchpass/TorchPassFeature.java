package dev.slurmstack.feature.torchpass;

import dev.slurmstack.data.Words;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PodChecks;
import dev.slurmstack.spec.ShapeChecks;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** TorchPass in a stack of ours. */
public record TorchPassFeature() implements Feature, Verifies {
    public record Keys(
            @Key("Connects TorchPass to the controller, the login pods and the workers.")
            Optional<TorchPassSpec> torchpass) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    public static Optional<TorchPassSpec> of(StackSpec spec) {
        return spec.keys(Keys.class).torchpass().filter(TorchPassSpec::enabled);
    }

    private static Optional<TorchPassPlan> plan(Site site) {
        return of(site.spec()).map(spec -> new TorchPassPlan(spec, site.namespace(), Names.SLURM_RELEASE));
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        of(spec).ifPresent(torchpass -> {
            new PodChecks(spec, mistakes).keepContainers("torchpass", "controller", "login");
            checkTorchPass(torchpass, mistakes);
        });
    }

    private static void checkTorchPass(TorchPassSpec torchpass, Mistakes mistakes) {
        String noDefault = " TorchPass has no public release, so there is no default.";
        mistakes.addIf(
                torchpass.spankPlugin().isEmpty(),
                "torchpass.spankPlugin",
                "is required. Add the path of its SPANK library." + noDefault);
        mistakes.addIf(
                torchpass.profile().isEmpty(),
                "torchpass.profile",
                "is required. Add the text that shells source." + noDefault);
        torchpass
                .sidecar()
                .ifPresent(sidecar -> new ShapeChecks(mistakes)
                        .check("torchpass.sidecar", sidecar, io.fabric8.kubernetes.api.model.Container.class));
        if (!mistakes.isWhole("torchpass.fetch")) {
            return;
        }
        mistakes.addIf(
                torchpass.payloadImage().isPresent() == torchpass.fetch().isPresent(),
                "torchpass.payloadImage",
                "give this or `fetch`, and not both." + noDefault);
        Optional<TorchPassSpec.Download> controller = torchpass.fetch().flatMap(TorchPassSpec.Fetch::controller);
        mistakes.addIf(
                torchpass.sidecarImage().isEmpty()
                        && controller.flatMap(TorchPassSpec.Download::run).isEmpty(),
                "torchpass.sidecarImage",
                "nothing would serve the orchestrator. Give this, or `fetch.controller` with a `run` that starts it.");
        mistakes.addIf(
                torchpass.fetch().filter(TorchPassSpec.Fetch::deferController).isPresent()
                        && controller.flatMap(TorchPassSpec.Download::run).isEmpty(),
                "torchpass.fetch.deferController",
                "there is no step to defer. Add `controller.run`, or remove this.");
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        return plan(site).stream()
                .map(plan -> new Bundle("TorchPass", "torchpass", "torchpass", Bundle.Phase.SERVICES, plan::declare));
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        return plan(site).map(plan -> plan.extras(pod.kind())).orElse(Extras.NONE);
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        // Bare-metal hosts get this file too, and we cannot put the library on them.
        String need = site.spec().externalNodes().isEmpty() ? "required " : "optional ";
        of(site.spec())
                .flatMap(TorchPassSpec::spankPlugin)
                .ifPresent(plugin -> slurm.plugins().add(need + plugin));
    }

    @Override
    public String probe(StackSpec spec) {
        return of(spec).flatMap(TorchPassSpec::spankPlugin)
                .map(plugin -> """
                for file in %s /etc/profile.d/torchpass.sh; do [ -r "$file" ] || echo "lacks=$file"; done
                if timeout 5 bash -c ': </dev/tcp/torchpass-orchestrator/26001' 2>/dev/null; then echo orchestrator=answers; fi
                """.formatted(Words.shellWord(plugin)))
                .orElse("");
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        return seen.stream()
                .filter(sight ->
                        of(session.spec()).isPresent() && (sight.fact("job").isEmpty() || session.ranOnPool(sight)))
                .map(TorchPassFeature::judge);
    }

    static Verdict judge(Sight sight) {
        var check = new Verdict.Of("torchpass", sight.place());
        if (!sight.fact("lacks").isEmpty()) {
            return check.failed(
                    sight.fact("lacks") + " cannot be read.",
                    "Look at the logs of the pod's torchpass-payload container, and at `torchpass.spankPlugin`.");
        }
        return !sight.fact("orchestrator").isEmpty()
                ? check.passed("Its plugin and profile are there, and the orchestrator's port answers.")
                : check.failed(
                        "Nothing answers at torchpass-orchestrator:26001.",
                        "Look at the controller's pod, where the sidecar or `fetch.controller.run` serves it.");
    }
}
