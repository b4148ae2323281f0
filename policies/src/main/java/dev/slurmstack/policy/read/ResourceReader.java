package dev.slurmstack.policy.read;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.charts.KnownValues;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Profiles;
import dev.slurmstack.charts.Release;
import dev.slurmstack.charts.Rendering;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.RoleRights;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.Refusal;
import dev.slurmstack.policy.model.RenderedRelease;
import dev.slurmstack.tools.Exec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds the model from the resources of any Pulumi program. */
public final class ResourceReader {

    /** They add nodes whose shape is not in their inputs. */
    private static final Pattern OTHER_NODES = Pattern.compile(
            "aws:autoscaling/group:Group|aws:eks/fargateProfile:.*|aws:cloudformation/stack:Stack|kubernetes:karpenter\\.sh/.*|.*:(NodePool|AgentPool|KubernetesClusterNodePool)");

    private final List<SentResource> resources;
    private final ChartRenderer charts;
    private final ModelBuilder model;

    private ResourceReader(List<SentResource> resources, ChartRenderer charts, ModelBuilder model) {
        this.resources = resources;
        this.charts = charts;
        this.model = model;
    }

    public static void read(List<SentResource> resources, ChartRenderer charts, ModelBuilder into) {
        new ResourceReader(resources, charts, into).readAll();
    }

    private void readAll() {
        // Each render is a process of its own, so they all start before the first is needed.
        Map<String, CompletableFuture<Rendering>> renderings = new HashMap<>();
        ofType(SentResource.RELEASE)
                .forEach(release -> renderings.put(
                        release.urn(), CompletableFuture.supplyAsync(() -> render(release), Exec::inBackground)));
        if (ofType(SentResource.CLUSTER).count()
                        + ofType(SentResource.EXISTING_CLUSTER).count()
                > 1) {
            model.severalClusters();
        }
        model.set(new AwsReader(resources).read());
        for (SentResource resource : resources) {
            switch (resource.type()) {
                case SentResource.RELEASE ->
                    readRelease(resource, renderings.get(resource.urn()).join());
                case SentResource.CLUSTER -> readCluster(resource);
                case SentResource.ADDON -> readAddon(resource);
                case SentResource.NODE_GROUP -> readPool(resource, () -> NodeGroups.read(resource, resources));
                case SentResource.EXISTING_POOL -> readPool(resource, () -> PoolNodes.read(resource.inputs()));
                case SentResource.EXISTING_CLUSTER, SentResource.EXISTING_OBJECTS -> readExistingCluster(resource);
                default -> readOther(resource);
            }
        }
    }

    private Stream<SentResource> ofType(String type) {
        return resources.stream().filter(resource -> resource.type().equals(type));
    }

    private Rendering render(SentResource resource) {
        JsonNode inputs = resource.inputs();
        return Stream.of("chart", "version", "repositoryOpts", "namespace")
                .filter(input -> Unknown.in(inputs.path(input)))
                .findFirst()
                .or(() ->
                        Optional.of("values").filter(input -> inputs.path(input).isTextual()))
                .map(input -> new Rendering(
                        Rendering.Basis.NOTHING, List.of(), List.of("its " + input + " will be known only after up")))
                .orElseGet(() -> charts.render(resource.asRelease(), kubernetesVersion()));
    }

    private String kubernetesVersion() {
        return ofType(SentResource.CLUSTER)
                .map(cluster -> Json.text(cluster.inputs().path("version")))
                .filter(version -> version.matches("1\\.[0-9]+"))
                .findFirst()
                .orElse(Helm.ASSUMED_KUBERNETES);
    }

    private void readRelease(SentResource resource, Rendering rendering) {
        Release release = resource.asRelease();
        String ref = "Release/" + release.name();
        if (rendering.basis() == Rendering.Basis.REFUSED) {
            model.refuse(new Refusal(ref, Origin.PLAIN, String.join(" ", rendering.gaps())));
            return;
        }
        if (rendering.basis() == Rendering.Basis.PROFILE) {
            model.sketched("release " + release.name());
        }
        boolean installedByUs = resource.isOurs() && !resource.isUsersRelease();
        String section = !resource.isOurs() ? "" : (installedByUs ? "values." : "releases.") + release.name();
        KnownValues.faults(release).forEach(fault -> model.refuse(new Refusal(ref, Origin.plain(section), fault)));
        rendering.gaps().forEach(gap -> {
            model.notChecked(ref, gap);
            model.partlySeen(release.namespace());
        });
        Map<String, String> paths = Profiles.of(release.chart())
                .map(profile -> profile.placementPaths(release))
                .orElse(Map.of());
        if (!installedByUs
                && !release.chart().name().equals(Pins.SLINKY_OPERATOR.name())
                && rendering.objects().stream().map(RoleRights::new).anyMatch(RoleRights::makesPods)) {
            model.notChecked(ref, "its controller may make pods later, and those are not known to us");
        }
        Profiles.of(release.chart()).stream()
                .flatMap(profile -> profile.madeByItsPods(release).stream())
                .forEach(made -> model.add(new Item(
                        made,
                        new Origin(
                                Origin.Source.CHART, "", 0, section, Optional.empty(), "release " + release.name()))));
        if (rendering.gaps().isEmpty()) {
            model.add(new RenderedRelease(
                    ref, Origin.plain(section), release.values(), rendering.objects(), Set.copyOf(paths.values())));
        }
        for (KubeObject object : rendering.objects()) {
            Optional<String> path = Optional.ofNullable(paths.get(object.ref()));
            String stackKey = path.filter(values -> values.startsWith("nodesets."))
                    .map(values -> "pools." + values.split("\\.")[1])
                    .orElse("placement");
            model.add(new Item(
                    object,
                    new Origin(
                            Origin.Source.CHART,
                            "",
                            0,
                            installedByUs ? stackKey : section,
                            path,
                            "release " + release.name())));
        }
    }

    private void readCluster(SentResource cluster) {
        model.newCluster();
        model.runs(kubernetesVersion());
        model.extendedResourceToleration();
        if (Json.isTrue(cluster.inputs().at("/computeConfig/enabled"))) {
            model.unseenNodes(cluster.ref() + " makes nodes on demand");
            model.partlySeen("kube-system");
        } else if (cluster.inputs().path("bootstrapSelfManagedAddons").asBoolean(true)) {
            Stream.of(Addon.VPC_CNI, Addon.KUBE_PROXY, Addon.COREDNS)
                    .filter(addon -> ofType(SentResource.ADDON)
                            .noneMatch(managed -> Json.text(managed.inputs().path("addonName"))
                                    .equals(addon.addonName())))
                    .forEach(addon -> addWorkloads(cluster, addon, obj()));
        }
    }

    private void readAddon(SentResource resource) {
        Optional<Addon> addon = Addon.named(Json.text(resource.inputs().path("addonName")));
        if (addon.isEmpty() || Unknown.in(resource.inputs().path("configurationValues"))) {
            model.partlySeen("kube-system");
        }
        if (addon.isEmpty()) {
            model.notChecked(resource.ref(), "the pods of this add-on are not known to us");
        } else if (Unknown.in(resource.inputs().path("configurationValues"))) {
            model.notChecked(resource.ref(), "its configuration will be known only after up");
        } else {
            try {
                addWorkloads(resource, addon.get(), addonConfiguration(resource.inputs()));
            } catch (BadInput e) {
                model.refuse(new Refusal(resource.ref(), Origin.PLAIN, e.getMessage()));
            }
        }
    }

    public static JsonNode addonConfiguration(JsonNode inputs) {
        return Json.parse("configurationValues", Json.text(inputs.path("configurationValues"), "{}"));
    }

    private void addWorkloads(SentResource resource, Addon addon, JsonNode configuration) {
        model.sketched("add-on " + addon.addonName());
        if (Json.isTrue(configuration.path("enableNetworkPolicy"))) {
            model.add(new Item(
                    KubeObject.configMap(Addon.NAMESPACE, Addon.CNI_SETTINGS, Map.of(Addon.ENFORCES_POLICIES, "true")),
                    Origin.PLAIN));
        }
        addon.workloads(configuration)
                .forEach(object -> model.add(new Item(
                        object,
                        new Origin(
                                Origin.Source.WRITTEN,
                                "",
                                0,
                                resource.isOurs() ? "placement" : "",
                                Optional.of(addon.placementPath(object.kind())),
                                "add-on " + addon.addonName()))));
    }

    private void readPool(SentResource resource, Supplier<PoolNodes> pool) {
        if (resource.type().equals(SentResource.NODE_GROUP)) {
            model.extendedResourceToleration();
            if (ofType(SentResource.CLUSTER).findAny().isEmpty()) {
                model.unseenNodes(
                        "the cluster of " + resource.ref() + " is not in this program, and may have other nodes");
            }
        }
        try {
            model.add(pool.get());
        } catch (BadInput e) {
            model.notChecked(resource.ref(), e.getMessage());
            model.unseenNodes("the nodes of " + resource.ref() + " are not known");
        }
    }

    private void readExistingCluster(SentResource cluster) {
        Json.items(cluster.inputs().path("declared")).stream()
                .filter(JsonNode::isObject)
                .forEach(object -> model.add(
                        new Item(new KubeObject((ObjectNode) object), Origin.inFile(Origin.Source.DECLARED, "", 0))));
        if (Json.isTrue(cluster.inputs().path("extendedResourceToleration"))) {
            model.extendedResourceToleration();
        }
    }

    private void readOther(SentResource resource) {
        if (OTHER_NODES.matcher(resource.type()).matches()) {
            model.unseenNodes(resource.ref() + " may add nodes");
        }
        resource.asObject()
                .ifPresent(object -> model.add(new Item(object, Origin.plain(resource.isOurs() ? "placement" : ""))));
    }
}
