package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A whole cluster: every component, in the order that keeps a mistake cheap and lets {@code destroy} finish. */
public final class Stack extends Component {
    private final Cluster cluster;
    private final Optional<EksCluster> eks;
    private final Slurm slurm;
    private final Readiness readiness;

    public Stack(String name, Plan plan, ComponentResourceOptions options) {
        this(name, plan, Map.of(), options);
    }

    /** @param secrets a value for each of {@link Plan#configSecrets()} */
    public Stack(String name, Plan plan, Map<String, Output<String>> secrets, ComponentResourceOptions options) {
        super("Stack", name, options);
        eks = plan.eks().map(planned -> new EksCluster(childName("cluster"), planned, after()));
        cluster = eks.isPresent()
                ? eks.get()
                : new ExistingCluster(childName("cluster"), plan.existing().orElseThrow(), after());

        List<Resource> servicePools = pools(plan, Pool::hostsServices, List.of());
        List<Resource> plainPools = pools(plan, pool -> !pool.hostsServices() && !pool.comesLast(), List.of());

        // Namespaces wait for nodes too: on the way down, their last pods need a kubelet to end them.
        List<Resource> base = new ArrayList<>(
                List.of(new Namespaces(childName("namespaces"), cluster, plan, secrets, after(servicePools))));
        eks.ifPresent(created -> base.add(new EksAddons(childName("addons"), created, after(servicePools))));
        List<Resource> storage = eks.stream()
                .flatMap(created -> created.plan().fileSystems().stream()
                        .<Resource>map(planned -> new SharedStorage(
                                childName("storage-" + planned.name()), created, planned, after(base))))
                .toList();
        var operator = new SlinkyOperator(childName("operator"), cluster, plan, after(base));
        var plugins = new DevicePlugins(childName("plugins"), cluster, plan, after(base));
        List<Resource> needed = new ArrayList<>(List.of(operator));
        if (!plan.database().isEmpty()) {
            needed.add(new Database(childName("database"), cluster, plan, secrets, after(base)));
        }
        if (!plan.torchpass().isEmpty()) {
            needed.add(new TorchPass(childName("torchpass"), cluster, plan, after(base)));
        }
        if (!plan.agent().isEmpty()) {
            needed.add(new NodeAgent(childName("agent"), cluster, plan, after(base)));
        }
        slurm = new Slurm(childName("slurm"), cluster, plan, secrets, after(base, storage, needed));

        List<Resource> costlyPools = pools(plan, Pool::comesLast, List.of(slurm, plugins));
        readiness = new Readiness(
                childName("readiness"), cluster, plan, after(List.of(slurm, plugins), plainPools, costlyPools));
        // Helm waits for a chart's pods, and those of the user's may want any pool.
        if (!plan.otherReleases().isEmpty()) {
            new Releases(childName("releases"), cluster, plan, after(List.of(slurm, plugins), plainPools, costlyPools));
        }
        finish();
    }

    private List<Resource> pools(Plan plan, Predicate<Pool> wanted, List<Resource> first) {
        return plan.pools().stream()
                .filter(wanted)
                .<Resource>map(pool -> eks.isPresent()
                        ? new EksNodePool(childName("pool-" + pool.name()), eks.get(), pool, after(first))
                        : new ExistingNodePool(childName("pool-" + pool.name()), pool, after()))
                .toList();
    }

    @SafeVarargs
    private ComponentResourceOptions after(List<Resource>... groups) {
        List<Resource> all = new ArrayList<>();
        for (List<Resource> group : groups) {
            all.addAll(group);
        }
        return childComponent().dependsOn(all).build();
    }

    public Cluster cluster() {
        return cluster;
    }

    public Readiness readiness() {
        return readiness;
    }

    public Slurm slurm() {
        return slurm;
    }
}
