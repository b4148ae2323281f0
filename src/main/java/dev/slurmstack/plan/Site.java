package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.Fleet;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.ExistingSpec;
import dev.slurmstack.spec.ExternalNodesSpec;
import dev.slurmstack.spec.PodKeys;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.spec.StackSpec;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What every part of a plan starts from: the spec, its pools, and where the services run. */
public record Site(StackFile file, String namespace, List<Pool> pools, Placement placement, Surveyor charts) {
    static Site of(StackFile file, Surveyor charts) {
        StackSpec spec = file.spec();
        List<Pool> pools = spec.pools().entrySet().stream()
                .map(pool -> Pools.derive(spec, pool.getKey(), pool.getValue()))
                .toList();
        Placement placement =
                derivedPlacement(spec, pools).refinedBy(spec.placement().toPlacement());
        String namespace = spec.existing()
                .map(existing -> existing.namespace().orElse("slurm-" + spec.name()))
                .orElse("slurm");
        return new Site(file, namespace, pools, placement, charts).withHosts();
    }

    private Site withHosts() {
        List<Requests.Service> services = Requests.ofServices(this);
        return new Site(
                file,
                namespace,
                pools.stream()
                        .map(pool ->
                                pool.hostingServices(services.stream().anyMatch(service -> service.mayRunOn(pool))))
                        .toList(),
                placement,
                charts);
    }

    public Placement placementOf(PodKeys service) {
        return placement.refinedBy(service.placement().toPlacement());
    }

    public StackSpec spec() {
        return file.spec();
    }

    /** A claim of the cluster's own class. */
    public KubeObject claim(String name, String size, String access) {
        Optional<String> storageClass = spec().existing()
                .flatMap(ExistingSpec::storageClass)
                .or(() -> spec().eks().flatMap(eks -> new AddonPlan(this, eks).storageClass()));
        return KubeObject.of(
                namespace,
                name,
                new PersistentVolumeClaimBuilder()
                        .withNewSpec()
                        .withAccessModes(access)
                        .withStorageClassName(storageClass.orElse(null))
                        .withNewResources()
                        .addToRequests("storage", new io.fabric8.kubernetes.api.model.Quantity(size))
                        .endResources()
                        .endSpec()
                        .build());
    }

    /** One of our own releases, with the user's raw values for it merged last. */
    Release release(String name, String releaseNamespace, Chart chart, ObjectNode values) {
        return new Release(
                name,
                releaseNamespace,
                chart,
                Json.overlay(values, spec().values().getOrDefault(name, obj())));
    }

    public void installInSystem(Scope scope, String name, Chart chart, ObjectNode values) {
        scope.release(name, release(name, Names.SYSTEM_NAMESPACE, chart, values), false);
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

    public List<Pool> workers() {
        return pools.stream().filter(Pool::isWorker).toList();
    }

    /** Whether a pool may rightly lack workers. Slurm must then know what jobs it could run with them. */
    boolean tellsSlurmOfMissingWorkers() {
        return workers().stream()
                .anyMatch(pool -> pool.scales()
                        || pool.spec()
                                .capacity()
                                .start()
                                .or(pool.spec().capacity()::end)
                                .isPresent());
    }

    /** The makers of the accelerators that jobs can ask for. */
    List<Vendor> vendors() {
        return Stream.concat(
                        workers().stream()
                                .flatMap(pool -> pool.accelerator().stream())
                                .map(Pool.Accelerator::vendor),
                        spec().externalNodes().values().stream()
                                .flatMap(nodes -> nodes.accelerator().stream())
                                .map(ExternalNodesSpec.Devices::vendor))
                .distinct()
                .toList();
    }

    /** Whether the user's slurmConf has a key that matches. */
    boolean sets(String pattern) {
        return spec().slurmConf().keySet().stream().anyMatch(key -> key.matches("(?i)" + pattern));
    }

    public List<Pool> poolsOf(Vendor vendor) {
        return pools.stream()
                .filter(pool -> pool.accelerator()
                        .filter(accelerator -> accelerator.vendor() == vendor)
                        .isPresent())
                .toList();
    }

    /** The managed add-ons that run; none on an existing cluster. */
    List<Addon> addons() {
        return spec().eks().isEmpty()
                ? List.of()
                : Stream.concat(AddonPlan.USUAL.stream(), Needs.of(this).addons().stream())
                        .distinct()
                        .sorted()
                        .toList();
    }

    public List<String> gresTypes() {
        return vendors().stream().map(Vendor::gres).distinct().sorted().toList();
    }

    /** For every AWS resource, also those that Kubernetes makes. */
    public SortedMap<String, String> tags() {
        SortedMap<String, String> tags =
                new TreeMap<>(spec().eks().map(EksSpec::tags).orElse(Map.of()));
        tags.put(Fleet.STACK_TAG, spec().name());
        return tags;
    }
}
