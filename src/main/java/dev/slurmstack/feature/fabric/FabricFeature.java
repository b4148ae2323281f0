package dev.slurmstack.feature.fabric;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.diff.Pair;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** RDMA devices and Multus networks. The cluster provides them, and a pool's workers ask for them. */
public record FabricFeature() implements Feature, Explains, Verifies {
    private static final String ANNOTATION = "k8s.v1.cni.cncf.io/networks";

    /** Its keys stand under each pool. */
    public record Keys() {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    private static boolean isOn(PoolSpec pool) {
        return !pool.rdma().isEmpty() || !pool.networks().isEmpty();
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        spec.pools().forEach((name, pool) -> {
            String path = "pools." + name;
            Stream.of(path + ".rdma", path + ".networks")
                    .filter(mistakes::isWritten)
                    .forEach(key -> {
                        mistakes.addIf(
                                spec.eks().isPresent(), key, "is for an existing cluster. On EKS, use `efa: true`.");
                        mistakes.addIf(!pool.isWorker(), key, "a system pool runs no worker. Remove it.");
                    });
            Resources offered = Resources.of(pool.allocatable());
            pool.rdma().forEach((resource, count) -> {
                String key = path + ".rdma." + resource;
                if (!Resources.isExtended(resource)) {
                    mistakes.add(key, "is no device. Use a name such as rdma/hca_shared.");
                } else if (spec.eks().isEmpty()
                        && offered.get(resource) < count
                        && mistakes.isWhole(path + ".allocatable")) {
                    mistakes.add(
                            key,
                            "is more than the " + offered.get(resource) + " that `allocatable` offers. "
                                    + (offered.get(resource) > 0
                                            ? "Lower it."
                                            : "Add it there. "
                                                    + Suggest.sentence(
                                                            resource,
                                                            pool.allocatable().keySet())));
                }
            });
            List<String> interfaces = pool.networks().stream()
                    .filter(network -> network.contains("@"))
                    .map(network -> network.split("@")[1])
                    .toList();
            mistakes.addIf(
                    interfaces.contains("eth0") || Set.copyOf(interfaces).size() < interfaces.size(),
                    path + ".networks",
                    "names one interface twice, or eth0, which is the pod's own. Give each another.");
        });
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        return site.workers().stream()
                .filter(pool -> pod.name().equals("worker-" + pool.name()))
                .map(Pool::spec)
                .filter(FabricFeature::isOn)
                .findFirst()
                .map(pool -> Extras.values(obj(
                        "slurmd",
                                Json.when(
                                        !pool.rdma().isEmpty(),
                                        obj("resources", obj("requests", pool.rdma(), "limits", pool.rdma()))),
                        "metadata",
                                Json.when(
                                        !pool.networks().isEmpty(),
                                        obj("annotations", obj(ANNOTATION, String.join(",", pool.networks())))))))
                .orElse(Extras.NONE);
    }

    @Override
    public void explain(Changes changes) {
        Pair.of(changes.before().spec().pools(), changes.after().spec().pools())
                .forEach(pair -> pair.before()
                        .ifPresent(old -> pair.after().ifPresent(next -> {
                            String reason = "Each worker takes it when its jobs have ended.";
                            changes.ifChanged(
                                    Effect.RESTARTS_DAEMONS,
                                    "pools." + pair.name() + ".rdma",
                                    old.rdma(),
                                    next.rdma(),
                                    reason);
                            changes.ifChanged(
                                    Effect.RESTARTS_DAEMONS,
                                    "pools." + pair.name() + ".networks",
                                    old.networks(),
                                    next.networks(),
                                    reason);
                        })));
    }

    @Override
    public String probe(StackSpec spec) {
        return spec.pools().values().stream().noneMatch(FabricFeature::isOn) ? "" : """
            echo "verbs=$(find /dev/infiniband -name 'uverbs*' -writable 2>/dev/null | wc -l)"
            echo "interfaces=$(sed -n 's/:.*//p' /proc/net/dev | xargs)"
            """;
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        return seen.stream()
                .filter(session::ranOnPool)
                .filter(sight -> isOn(session.spec().pools().get(sight.place())))
                .map(sight -> {
                    PoolSpec pool = session.spec().pools().get(sight.place());
                    var check = new Verdict.Of("fabric", sight.place());
                    // Multus numbers an interface that has no name by its place in the list.
                    List<String> missing = IntStream.range(0, pool.networks().size())
                            .mapToObj(index -> pool.networks().get(index).contains("@")
                                    ? pool.networks().get(index).split("@")[1]
                                    : "net" + (index + 1))
                            .filter(name -> !List.of(sight.fact("interfaces").split(" "))
                                    .contains(name))
                            .toList();
                    if (!missing.isEmpty()) {
                        return check.failed(
                                "A job has no interface " + Words.some(missing) + ".",
                                "Without Multus on that Node, a pod starts and lacks its networks. Install it there.");
                    }
                    return !pool.rdma().isEmpty() && !sight.fact("verbs").matches("[1-9][0-9]*")
                            ? check.failed(
                                    "A job can open no /dev/infiniband/uverbsN.",
                                    "Look at the RDMA driver and its device plugin on that Node.")
                            : check.passed("A job has the pool's networks and RDMA devices.");
                });
    }
}
