package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.ExistingSpec;
import dev.slurmstack.spec.ExternalNodesSpec;
import dev.slurmstack.spec.RoleSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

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
        return new Site(spec, namespace, pools, placement).withHosts();
    }

    private Site withHosts() {
        List<Requests.Service> services = Requests.ofServices(this);
        return new Site(
                spec,
                namespace,
                pools.stream()
                        .map(pool ->
                                pool.hostingServices(services.stream().anyMatch(service -> service.mayRunOn(pool))))
                        .toList(),
                placement);
    }

    Placement placementOf(RoleSpec service) {
        return placement.refinedBy(service.placement().toPlacement());
    }

    /** A claim for one pod's own state. */
    KubeObject claim(String name, String size) {
        Optional<String> storageClass =
                spec.existing().map(ExistingSpec::storageClass).orElse(Optional.of(Names.STORAGE_CLASS));
        return KubeObject.of(
                "v1",
                "PersistentVolumeClaim",
                namespace,
                name,
                obj(
                        "spec",
                        obj(
                                "accessModes",
                                arr("ReadWriteOnce"),
                                "storageClassName",
                                storageClass,
                                "resources",
                                obj("requests", obj("storage", size)))));
    }

    /** One of our own releases, with the user's raw values for it merged last. */
    Release release(String name, String releaseNamespace, Chart chart, ObjectNode values) {
        return new Release(
                name, releaseNamespace, chart, Json.merge(values, spec.values().getOrDefault(name, obj())));
    }

    Part systemRelease(String name, Chart chart, ObjectNode values) {
        return new Part.Install(name, release(name, Names.SYSTEM_NAMESPACE, chart, values), false);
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

    /** The makers of the accelerators that jobs can ask for. */
    List<Vendor> vendors() {
        return Stream.concat(
                        workers().stream()
                                .flatMap(pool -> pool.accelerator().stream())
                                .map(Pool.Accelerator::vendor),
                        spec.externalNodes().values().stream()
                                .flatMap(nodes -> nodes.accelerator().stream())
                                .map(ExternalNodesSpec.Devices::vendor))
                .distinct()
                .toList();
    }

    /** Whether the user's slurmConf has a key that matches. */
    boolean sets(String pattern) {
        return spec.slurmConf().keySet().stream().anyMatch(key -> key.matches("(?i)" + pattern));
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
        if (spec.storage().values().stream()
                .anyMatch(storage -> storage.fsxLustre().isPresent())) {
            addons.add(Addon.FSX);
        }
        return addons;
    }

    /** For every AWS resource, also those that Kubernetes makes. */
    SortedMap<String, String> tags() {
        SortedMap<String, String> tags =
                new TreeMap<>(spec.eks().map(EksSpec::tags).orElse(Map.of()));
        tags.put("slurmstack:stack", spec.name());
        return tags;
    }
}
