package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A whole cluster: every component, in the order that keeps a mistake cheap and lets {@code destroy} finish. */
public final class Stack extends Component {
    private final Cluster cluster;
    private final Optional<EksCluster> eks;

    public Stack(String name, Plan plan, ComponentResourceOptions options) {
        super("Stack", name, options);
        eks = plan.eks().map(planned -> new EksCluster(childName("cluster"), planned, after()));
        cluster = eks.isPresent()
                ? eks.get()
                : new ExistingCluster(childName("cluster"), plan.existing().orElseThrow(), after());

        List<Resource> servicePools = pools(plan, Pool::hostsServices, List.of());
        List<Resource> plainPools = pools(plan, pool -> !pool.hostsServices() && !pool.comesLast(), List.of());

        // Namespaces wait for nodes too: on the way down, their last pods need a kubelet to end them.
        List<Resource> base =
                new ArrayList<>(List.of(new Namespaces(childName("namespaces"), cluster, plan, after(servicePools))));
        eks.ifPresent(created -> base.add(new EksAddons(childName("addons"), created, after(servicePools))));
        List<Resource> storage = eks.stream()
                .flatMap(created -> created.plan().fileSystems().stream()
                        .<Resource>map(planned -> new SharedStorage(
                                childName("storage-" + planned.name()), created, planned, after(base))))
                .toList();
        var operator = new SlinkyOperator(childName("operator"), cluster, plan, after(base));
        var plugins = new DevicePlugins(childName("plugins"), cluster, plan, after(base));
        var slurm = new Slurm(childName("slurm"), cluster, plan, after(base, storage, List.of(operator)));

        List<Resource> costlyPools = pools(plan, Pool::comesLast, List.of(slurm, plugins));
        new Readiness(childName("readiness"), cluster, plan, after(List.of(slurm, plugins), plainPools, costlyPools));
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
}
