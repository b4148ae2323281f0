package dev.slurmstack.feature.scaling;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Durations;
import dev.slurmstack.data.Json;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Rbac;
import dev.slurmstack.plan.Requests;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.StackSpec;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Pools with a range. The keeper says how many workers the queue needs, KEDA sets that, and Pending pods get nodes. */
public record ScalingFeature() implements Feature, Explains {
    private static final String SERVICE = "slurm-demand";
    private static final int PORT = 8080;
    private static final int POLL_SECONDS = 3;
    private static final Resources KEDA_POD = Resources.of(50, 128);

    public record Keys(
            @Key(
                    value =
                            "Whether to install KEDA, which scales the workers, or to use the one that the cluster has. It matters only when a pool's `size` is a range.",
                    orElse = "install")
            KedaSpec keda) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    static List<Pool> scaling(Site site) {
        return site.workers().stream().filter(Pool::scales).toList();
    }

    private static boolean installsKeda(Site site) {
        return !scaling(site).isEmpty() && site.spec().keys(Keys.class).keda() == KedaSpec.INSTALL;
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        if (installsKeda(site)) {
            needs.services().add(new Requests.Service(site.placement(), KEDA_POD.times(2)));
        } else if (!scaling(site).isEmpty()) {
            needs.assumed().add(Definitions.ofKeda());
        }
        if (NodeAutoscaler.isNeeded(site)) {
            needs.services().add(new Requests.Service(site.placement(), NodeAutoscaler.REQUESTS));
        }
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        mistakes.addIf(
                spec.keys(Keys.class).keda() == KedaSpec.EXISTING
                        && spec.eks()
                                .filter(eks -> eks.controlPlane().isEmpty())
                                .isPresent(),
                "keda",
                "a new cluster has no KEDA. Remove this.");
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        // Also with no range, so that it can pause the scaler of a pool that had one.
        slurm.keeperMay().add(Rbac.rule("keda.sh", "scaledobjects", "get patch"));
        slurm.keeperMay().add(Rbac.rule("autoscaling", "horizontalpodautoscalers", "get"));
        if (NodeAutoscaler.isNeeded(site)) {
            slurm.wanted().put("nodeAutoscaler", true);
        }
        if (!scaling(site).isEmpty()) {
            slurm.keeperPorts().put("DEMAND_PORT", PORT);
        }
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        Stream.Builder<Bundle> bundles = Stream.builder();
        if (installsKeda(site)) {
            bundles.add(new Bundle(
                    "Keda",
                    "keda",
                    "keda",
                    Bundle.Phase.SERVICES,
                    scope -> site.installInSystem(scope, StackSpec.KEDA, Pins.KEDA, kedaValues(site))));
        }
        if (!scaling(site).isEmpty()) {
            bundles.add(new Bundle("Scalers", "scalers", "scalers", Bundle.Phase.AFTER_SLURM, scope -> {
                scope.object("demand", service(site));
                scaling(site).forEach(pool -> scope.object("pool-" + pool.name(), scaler(site, pool)));
            }));
        }
        if (NodeAutoscaler.isNeeded(site)) {
            bundles.add(new Bundle(
                    "NodeAutoscaler",
                    "autoscaler",
                    "autoscaler",
                    Bundle.Phase.AUTOSCALER,
                    new NodeAutoscaler(site)::declare));
        }
        return bundles.build();
    }

    /** Its webhook only advises, and would be one more pod. */
    private static ObjectNode kedaValues(Site site) {
        Function<String, ObjectNode> image =
                name -> obj("registry", "", "repository", "ghcr.io/kedacore/" + name, "tag", Pins.KEDA.version());
        return Json.merge(
                site.placement().toJson(),
                obj(
                        "webhooks", obj("enabled", false),
                        "image",
                                obj(
                                        "keda",
                                        image.apply("keda"),
                                        "metricsApiServer",
                                        image.apply("keda-metrics-apiserver"),
                                        "pullPolicy",
                                        "IfNotPresent"),
                        "resources", obj("operator", KEDA_POD.asRequests(), "metricServer", KEDA_POD.asRequests())));
    }

    private static KubeObject service(Site site) {
        return KubeObject.of(
                site.namespace(),
                SERVICE,
                new ServiceBuilder()
                        .withNewSpec()
                        .addToSelector(Labels.APP, Names.KEEPER)
                        .addNewPort()
                        .withPort(PORT)
                        .endPort()
                        .endSpec()
                        .build());
    }

    /** The HPA's own defaults would add workers in steps, and ignore a change of a tenth. */
    private static KubeObject scaler(Site site, Pool pool) {
        String nodeSet = Names.nodeSet(pool.name());
        long idle = pool.spec().range().idle().toSeconds();
        LongFunction<ObjectNode> after = seconds -> obj(
                "stabilizationWindowSeconds",
                seconds,
                "tolerance",
                "0",
                "policies",
                arr(obj("type", "Pods", "value", PoolSpec.MOST_NODES, "periodSeconds", 1)));
        ObjectNode demand = obj(
                "url", "http://" + SERVICE + "." + site.namespace() + ".svc:" + PORT + "/" + pool.name(),
                "valueLocation", "workers",
                "targetValue", "1");
        ObjectNode spec = obj(
                "scaleTargetRef", obj("apiVersion", Slinky.API_VERSION, "kind", "NodeSet", "name", nodeSet),
                "minReplicaCount", pool.nodes().least(),
                "maxReplicaCount", pool.nodes().size(),
                "pollingInterval", POLL_SECONDS,
                "cooldownPeriod", idle,
                "advanced",
                        Json.nest(
                                "horizontalPodAutoscalerConfig.behavior",
                                obj("scaleUp", after.apply(0), "scaleDown", after.apply(idle))),
                "triggers", arr(obj("type", "metrics-api", "metricType", "AverageValue", "metadata", demand)));
        return KubeObject.of(
                "keda.sh/v1alpha1",
                "ScaledObject",
                site.namespace(),
                nodeSet,
                obj("metadata", obj("labels", obj(Labels.POOL, pool.name())), "spec", spec));
    }

    @Override
    public void explain(Changes changes) {
        // Each follows a pool's size, which has a line of its own.
        changes.told(resource -> resource.about().equals("scalers"));
        changes.after()
                .spec()
                .pools()
                .forEach((name, next) -> Optional.ofNullable(
                                changes.before().spec().pools().get(name))
                        .filter(old -> old.range().scales() && next.range().scales())
                        .ifPresent(old -> changes.ifChanged(
                                Effect.HARMLESS,
                                "pools." + name + ".size.idle",
                                Durations.text(old.range().idle()),
                                Durations.text(next.range().idle()),
                                "Only workers that no job needs are removed.")));
    }
}
