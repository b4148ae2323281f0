package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Flaw;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.spec.ExistingSpec;
import dev.slurmstack.spec.Sections;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.spec.StackSpec;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Everything that a stack deploys. It touches no engine and no cluster. */
public final class Plan {
    private final Site site;
    private final Mirror mirror;
    private final List<Bundle> bundles;
    private Optional<Declarations> declarations = Optional.empty();

    private Plan(Site site) {
        this.site = site;
        mirror = new Mirror(site.spec().images());
        bundles = Stream.of(
                        eks().map(EksPlan::bundles)
                                .orElseGet(() -> existing().orElseThrow().bundles()),
                        namespaces(site, mirror),
                        Stream.of(OperatorPlan.of(site), DevicePluginPlan.of(site)),
                        Sections.all(Feature.class).flatMap(feature -> feature.bundles(site)),
                        Stream.of(
                                Bundle.ofSlurm("controller", new SlurmRelease(site)::declare),
                                ReadinessPlan.of(site, this::beforeTheGate)))
                .flatMap(Function.identity())
                .sorted(Comparator.comparing(Bundle::phase))
                .toList();
    }

    /** It reads the charts of the stack's {@code releases} when it first needs them, from their repositories if it must. */
    public static Plan of(StackFile file) {
        return of(file, Surveyor.fromEnvironment());
    }

    /** Internal. */
    public static Plan of(StackFile file, Surveyor charts) {
        var plan = new Plan(Site.of(file, charts));
        // Refuses two images that would get one name.
        file.spec().images().registry().ifPresent(registry -> plan.images());
        return plan;
    }

    private static Stream<Bundle> namespaces(Site site, Mirror mirror) {
        return Stream.of(
                new Bundle("Namespaces", "namespaces", "operator.namespace", Bundle.Phase.BASE, scope -> {
                    scope.object("system", KubeObject.namespace(Names.SYSTEM_NAMESPACE));
                    scope.object("priority", ServicePriority.priorityClass());
                    mirror.declareSecret(scope.then(), "system", Names.SYSTEM_NAMESPACE);
                }),
                new Bundle("Namespaces", "namespaces", "namespace", Bundle.Phase.BASE, scope -> {
                    if (site.spec().existing().flatMap(ExistingSpec::namespace).isEmpty()) {
                        // Deleting a namespace deletes the keys and the state in it.
                        scope.protectedIf(site.spec().protect())
                                .object("slurm", KubeObject.namespace(site.namespace()));
                    }
                    mirror.declareSecret(scope.then(), "slurm", site.namespace());
                    if (site.spec().eks().isPresent()
                            && !site.poolsOf(Vendor.NEURON).isEmpty()) {
                        mirror.declareSecret(scope, "neuron", "kube-system");
                    }
                }));
    }

    /**
     * Internal: declares some of the bundles under a component.
     *
     * @param own the type of those that are its own children, and need no component of their own
     */
    public void declare(Scope root, String own, Predicate<Bundle> wanted) {
        declare(root, own, wanted, mirror::applied);
    }

    private void declare(Scope root, String own, Predicate<Bundle> wanted, UnaryOperator<Declared> filter) {
        Map<Bundle.Phase, String> done = new EnumMap<>(Bundle.Phase.class);
        bundles.stream().filter(wanted).forEach(bundle -> {
            Scope scope = root.after(done.keySet().stream()
                    .filter(bundle.phase()::waitsFor)
                    .map(done::get)
                    .collect(joining()));
            if (!bundle.type().equals(own)) {
                scope = scope.about(bundle.key(), filter).component(bundle.type(), bundle.suffix(), bundle.inputs());
                done.merge(bundle.phase(), scope.owner().done(), String::concat);
            }
            bundle.body().accept(scope.about(bundle.key(), filter));
        });
    }

    private Declarations recorded(Predicate<Bundle> wanted, UnaryOperator<Declared> filter) {
        var all = new Declarations();
        declare(Scope.of(all, "Stack", name()), "", wanted, filter);
        return all;
    }

    /** @param scope where the gate is being declared; that of a whole stack has them already */
    private Stream<Declared> beforeTheGate(Scope scope) {
        Predicate<Bundle> earlier = bundle -> bundle.phase().compareTo(Bundle.Phase.AFTER_SLURM) < 0;
        return (scope.owner().parent().startsWith(Declared.COMPONENT + "Stack::")
                        ? scope.all()
                        : recorded(earlier, mirror::applied))
                .stream();
    }

    /** Internal: the whole stack. */
    public Declarations declarations() {
        declarations = declarations.or(() -> Optional.of(recorded(bundle -> true, mirror::applied)));
        return declarations.get();
    }

    /** Internal. */
    public List<Bundle> bundles() {
        return bundles;
    }

    /** Internal. */
    public StackSpec spec() {
        return site.spec();
    }

    public String name() {
        return spec().name();
    }

    /** Where Slurm runs. */
    public String namespace() {
        return site.namespace();
    }

    public Optional<EksPlan> eks() {
        return spec().eks().map(eks -> new EksPlan(this, site, eks));
    }

    public Optional<ExistingPlan> existing() {
        return spec().existing().map(existing -> new ExistingPlan(this, site, existing));
    }

    public Optional<JoinPlan> join() {
        return JoinPlan.of(site);
    }

    /** Internal: the kinds of accelerator, as Slurm names them. */
    public List<String> gresTypes() {
        return site.gresTypes();
    }

    public List<Pool> pools() {
        return site.pools();
    }

    public Pool pool(String poolName) {
        return pools().stream()
                .filter(pool -> pool.name().equals(poolName))
                .findFirst()
                .orElseThrow(() -> new BadInput("no pool " + poolName + ". "
                        + Suggest.sentence(poolName, spec().pools().keySet())));
    }

    /** Each image that we deploy, and the name under which the cluster pulls it. */
    public SortedMap<String, String> images() {
        return mirror.copies(
                recorded(bundle -> true, UnaryOperator.identity()).stream(),
                Needs.of(site).images());
    }

    /** The keys of Pulumi's config that hold secrets of the user's. */
    public List<String> configSecrets() {
        return declarations().configKeys();
    }

    public List<Release> releases() {
        return declarations().stream()
                .flatMap(resource -> resource.release().stream())
                .toList();
    }

    /** Internal: a sentence for each chart that its declarations so far depend on, and that could not be read. */
    public List<String> chartsNotHad() {
        return site.charts().notHad();
    }

    /** Internal: the releases for which there are raw values, and that the stack does not install. */
    public List<String> valuesWithNoRelease() {
        return spec().values().keySet().stream()
                .filter(name -> releases().stream().map(Release::name).noneMatch(name::equals))
                .toList();
    }

    /** Internal: the faults that show in the stack's keys, and not in what is sent. */
    public List<Flaw> flaws() {
        return Stream.of(
                        site.file().flaws().stream(),
                        new Partitions(site).emptyDefault().stream(),
                        releases().stream()
                                .filter(release -> release.name().equals(Names.SLURM_RELEASE))
                                .flatMap(release -> new RawLosses(site, release.values()).find()))
                .flatMap(Function.identity())
                .toList();
    }

    /** Opens a shell on a login pod, once kubectl has the stack's kubeconfig. */
    public String loginCommand() {
        String context = existing()
                .map(ExistingPlan::context)
                .filter(name -> !name.isEmpty())
                .map(name -> " --context " + Words.shellWord(name))
                .orElse("");
        return "kubectl" + context + " --namespace " + namespace() + " exec -it deployment/" + Names.LOGIN
                + " -- bash --login";
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> namespaces() {
        return childrenOf("Namespaces");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> operator() {
        return childrenOf("SlinkyOperator");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> devicePlugins() {
        return childrenOf("DevicePlugins");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> database() {
        return childrenOf("Database");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> torchpass() {
        return childrenOf("TorchPass");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> agent() {
        return childrenOf("NodeAgent");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> slurm() {
        return childrenOf("Slurm");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> otherReleases() {
        return childrenOf("Releases");
    }

    /** @deprecated for the constructors that take a plan; it says whether that component would be empty */
    @Deprecated
    public List<Declared> readiness() {
        return childrenOf("Readiness");
    }

    @Deprecated
    private List<Declared> childrenOf(String type) {
        return declarations().stream()
                .filter(child -> child.parent().startsWith(Declared.COMPONENT + type + "::"))
                .toList();
    }
}
