package dev.slurmstack.plan;

import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.eks.NetworkCard;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Derives a pool's nodes from its instance type, or from what the stack file declares. */
final class Pools {
    private static final Resources UNDECLARED =
            Resources.NONE.with(Resources.PODS, 110).with(Resources.DISK, 100 * Quantity.GI);

    private Pools() {}

    static Pool derive(StackSpec stack, String name, PoolSpec spec) {
        return stack.eks().map(eks -> onEks(eks, name, spec)).orElseGet(() -> existing(name, spec));
    }

    private static Pool onEks(EksSpec eks, String name, PoolSpec spec) {
        InstanceType type = spec.instanceType().orElseThrow();
        Optional<Pool.Accelerator> accelerator =
                type.vendor().map(vendor -> new Pool.Accelerator(vendor, vendor.resource(), type.accelerators()));
        // A worker pool lives in one zone: its jobs talk across it, and zones charge for that.
        List<String> zones =
                spec.zone().map(List::of).orElse(spec.isWorker() ? eks.zones().subList(0, 1) : eks.zones());
        int diskGi = spec.diskSize().map(Quantity::gibibytes).orElse(accelerator.isPresent() ? 200 : 50);
        var group = new NodeGroupPlan(
                spec.instanceTypes(),
                spec.range(),
                spec.version(),
                zones,
                spec.subnet().isPresent() ? List.of(NetworkPlan.subnetOf(name)) : zones,
                diskGi,
                groupLabels(name, spec, type),
                groupTaints(spec, type),
                spec.efa() ? NetworkCard.withEfa(type) : List.of(),
                spec.capacity(),
                spec.amiRelease(),
                spec.localScratch().isPresent());

        Map<String, String> labels = ManagedNodes.labels(type, group.capacityType(), group.labels());
        labels.put(Labels.REGION, eks.region());
        var nodes = new PoolNodes(
                name,
                spec.size(),
                labels,
                group.taints(),
                group.allocatable(),
                zones,
                spec.range().min());
        return new Pool(spec, nodes, Map.of(Labels.POOL, name), accelerator, Optional.of(group), false);
    }

    private static Map<String, String> groupLabels(String name, PoolSpec spec, InstanceType type) {
        Map<String, String> labels = new TreeMap<>(spec.labels());
        labels.put(Labels.POOL, name);
        labels.put(Labels.ROLE, spec.isWorker() ? "worker" : "system");
        type.vendor().flatMap(Vendor::onEks).map(Vendor.OnEks::labels).ifPresent(labels::putAll);
        if (spec.range().scales() && type.vendor().equals(Optional.of(Vendor.NVIDIA))) {
            // Cluster Autoscaler then waits for the node's GPUs to appear, and does not start another node meanwhile.
            labels.put("k8s.amazonaws.com/accelerator", "nvidia");
        }
        if (spec.efa()) {
            labels.put(Labels.EFA, "true");
        }
        return labels;
    }

    private static List<Taint> groupTaints(PoolSpec spec, InstanceType type) {
        // Cluster Autoscaler overlooks a taint that has no value.
        String value = spec.range().scales() ? "true" : "";
        Stream<Taint> derived = type.vendor().stream()
                .map(vendor -> new Taint(vendor.resource(), value, Taint.NO_SCHEDULE))
                .filter(taint -> spec.taints().stream()
                        .noneMatch(own ->
                                own.key().equals(taint.key()) && own.effect().equals(taint.effect())));
        return Stream.concat(derived, spec.taints().stream())
                .sorted(Comparator.comparing(Taint::toString))
                .toList();
    }

    private static Pool existing(String name, PoolSpec spec) {
        Resources allocatable = UNDECLARED.overriddenBy(Resources.of(spec.allocatable()));
        Map<String, String> labels = new TreeMap<>(spec.labels());
        labels.putIfAbsent(Labels.OS, "linux");
        Optional<Pool.Accelerator> accelerator = spec.accelerator()
                .map(given -> new Pool.Accelerator(
                        given.vendor(), given.resourceName(), allocatable.get(given.resourceName())));
        return new Pool(
                spec,
                new PoolNodes(
                        name,
                        spec.size(),
                        labels,
                        spec.taints(),
                        allocatable,
                        List.of(),
                        spec.range().min()),
                spec.labels(),
                accelerator,
                Optional.empty(),
                false);
    }
}
