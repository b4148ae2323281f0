package dev.slurmstack.plan;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.ExistingSpec;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * Everything that a stack deploys, as plain data. Each part is what one component takes.
 *
 * @param namespace where Slurm runs
 * @param images each image that we deploy, and the name under which the cluster pulls it
 */
public record Plan(
        String name,
        String namespace,
        Optional<EksPlan> eks,
        Optional<ExistingPlan> existing,
        List<Pool> pools,
        Bundle namespaces,
        Bundle operator,
        Bundle devicePlugins,
        Bundle database,
        Bundle torchpass,
        Bundle agent,
        Bundle slurm,
        Bundle otherReleases,
        Bundle readiness,
        Optional<JoinPlan> join,
        SortedMap<String, String> images) {

    public static Plan of(StackFile file) {
        StackSpec spec = file.spec();
        Site site = Site.of(spec);
        var mirror = new Mirror(spec.images());
        Bundle operator = OperatorPlan.of(site);
        Bundle plugins = DevicePluginPlan.of(site);
        Bundle database = AccountingPlan.of(site).map(AccountingPlan::bundle).orElse(Bundle.EMPTY);
        Bundle torchpass = TorchPassPlan.of(site).map(TorchPassPlan::bundle).orElse(Bundle.EMPTY);
        Bundle agent = AgentPlan.of(site);
        Bundle slurm = SlurmPlan.of(site, new SlurmValues(site).release());
        Optional<EksPlan> onEks = spec.eks().map(eks -> EksPlan.of(site, eks));
        List<Bundle> own = Stream.concat(
                        Stream.of(namespaces(site), operator, plugins, database, torchpass, agent, slurm),
                        onEks.stream().flatMap(EksPlan::bundles))
                .toList();
        return new Plan(
                spec.name(),
                site.namespace(),
                onEks,
                spec.existing().map(existing -> ExistingPlan.of(site, existing)),
                site.pools(),
                namespaces(site).then(mirror.secrets(site)),
                mirror.applied(operator),
                mirror.applied(plugins),
                mirror.applied(database),
                torchpass,
                mirror.applied(agent),
                mirror.applied(slurm),
                ReleasesPlan.of(site, file.path()),
                mirror.applied(
                        ReadinessPlan.of(site, own.stream().map(mirror::applied).toList())),
                JoinPlan.of(site),
                mirror.copies(own, spec.pyxis() ? List.of(Pins.ALPINE) : List.of()));
    }

    private static Bundle namespaces(Site site) {
        List<Part> parts =
                new ArrayList<>(List.of(new Part.Manifest("system", KubeObject.namespace(Names.SYSTEM_NAMESPACE))));
        if (site.spec().existing().flatMap(ExistingSpec::namespace).isEmpty()) {
            parts.add(new Part.Manifest("slurm", KubeObject.namespace(site.namespace())));
        }
        // Deleting a namespace deletes the keys and the state in it.
        return Bundle.EMPTY.then(parts).guarding(site.spec().protect(), "slurm");
    }

    public Pool pool(String poolName) {
        return pools.stream()
                .filter(pool -> pool.name().equals(poolName))
                .findFirst()
                .orElseThrow(() -> new BadInput("no pool " + poolName + ". "
                        + Suggest.sentence(
                                poolName, pools.stream().map(Pool::name).toList())));
    }

    /** Every release and object that goes to Kubernetes. */
    public List<Part> parts() {
        Stream<Bundle> onEks = eks.stream().flatMap(EksPlan::bundles);
        return Stream.concat(
                        Stream.of(
                                namespaces,
                                operator,
                                devicePlugins,
                                database,
                                torchpass,
                                agent,
                                slurm,
                                otherReleases,
                                readiness),
                        onEks)
                .flatMap(bundle -> bundle.parts().stream())
                .toList();
    }

    /** The keys of Pulumi's config that hold secrets of the user's. */
    public List<String> configSecrets() {
        return parts().stream()
                .flatMap(part ->
                        part instanceof Part.GivenSecret secret && secret.source() instanceof Part.FromConfig config
                                ? Stream.of(config.key())
                                : Stream.empty())
                .distinct()
                .toList();
    }

    public List<Release> releases() {
        return parts().stream()
                .filter(Part.Install.class::isInstance)
                .map(part -> ((Part.Install) part).release())
                .toList();
    }

    /** Opens a shell on a login pod, once kubectl has the stack's kubeconfig. */
    public String loginCommand() {
        String context = existing.map(cluster -> " --context " + Words.shellWord(cluster.context()))
                .orElse("");
        return "kubectl" + context + " --namespace " + namespace + " exec -it deployment/" + Names.LOGIN
                + " -- bash --login";
    }
}
