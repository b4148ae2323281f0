package dev.slurmstack.plan;

import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What every part of a plan starts from: the spec, its pools, and where the services run. */
record Site(StackSpec spec, String namespace, List<Pool> pools, Placement placement) {
    static Site of(StackSpec spec) {
        List<Pool> pools = spec.pools().entrySet().stream()
                .map(pool -> Pools.derive(spec, pool.getKey(), pool.getValue()))
                .toList();
        Placement placement =
                derivedPlacement(spec, pools).refinedBy(spec.placement().toPlacement());
        String namespace = spec.existing()
                .map(existing -> existing.namespace().orElse("slurm-" + spec.name()))
                .orElse("slurm");
        return new Site(
                spec,
                namespace,
                pools.stream()
                        .map(pool -> pool.hostingServices(placement.admits(pool.nodes())))
                        .toList(),
                placement);
    }

    /** Onto the system pools, and past their taints. With none, there is nothing to derive. */
    private static Placement derivedPlacement(StackSpec spec, List<Pool> pools) {
        List<Pool> system = pools.stream().filter(pool -> !pool.isWorker()).toList();
        if (system.isEmpty()) {
            return Placement.ANYWHERE;
        }
        Map<String, String> selector = new TreeMap<>(
                spec.eks().isPresent()
                        ? Map.of(Labels.ROLE, "system")
                        : system.get(0).spec().labels());
        system.forEach(
                pool -> selector.entrySet().retainAll(pool.nodes().labels().entrySet()));
        return new Placement(Pool.tolerationsFor(system), selector, Optional.empty());
    }

    List<Pool> workers() {
        return pools.stream().filter(Pool::isWorker).toList();
    }

    List<Pool> poolsOf(Vendor vendor) {
        return pools.stream()
                .filter(pool -> pool.accelerator()
                        .filter(accelerator -> accelerator.vendor() == vendor)
                        .isPresent())
                .toList();
    }

    /** The managed add-ons that the stack needs; none on an existing cluster. */
    List<Addon> addons() {
        List<Addon> addons = new ArrayList<>();
        if (spec.eks().isPresent()) {
            addons.addAll(List.of(Addon.VPC_CNI, Addon.KUBE_PROXY, Addon.POD_IDENTITY, Addon.COREDNS, Addon.EBS));
        }
        if (spec.storage().values().stream().anyMatch(storage -> storage.efs().isPresent())) {
            addons.add(Addon.EFS);
        }
        return addons;
    }
}
