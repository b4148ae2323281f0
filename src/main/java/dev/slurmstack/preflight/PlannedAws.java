package dev.slurmstack.preflight;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.plan.NodeGroupPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.SentResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The AWS resources of a plan that the rules read, under the names that the components give them. */
record PlannedAws(Plan plan, EksPlan eks) {
    List<SentResource> resources() {
        List<SentResource> resources = new ArrayList<>();
        resources.add(PlannedResources.resource(
                SentResource.CLUSTER,
                plan.name() + "-cluster",
                obj("version", eks.version(), "bootstrapSelfManagedAddons", false),
                Map.of()));
        eks.network()
                .privateSubnets()
                .forEach((zone, cidr) -> resources.add(PlannedResources.resource(
                        SentResource.SUBNET,
                        subnet(zone),
                        obj("availabilityZone", zone, "cidrBlock", cidr),
                        Map.of())));
        eks.addons().stream().map(this::addon).forEach(resources::add);
        plan.pools()
                .forEach(pool -> resources.addAll(
                        pool(plan.name() + "-pool-" + pool.name(), pool.group().orElseThrow())));
        return resources;
    }

    private String subnet(String zone) {
        return plan.name() + "-cluster-network-private-" + zone;
    }

    private SentResource addon(EksPlan.AddonPlan planned) {
        Addon addon = planned.addon();
        return PlannedResources.resource(
                SentResource.ADDON,
                plan.name() + (addon.needsNodes() ? "-addons-" : "-cluster-") + addon.addonName(),
                obj(
                        "addonName", addon.addonName(),
                        "configurationValues",
                                Json.when(
                                        !planned.configuration().isEmpty(),
                                        planned.configuration().toString())),
                Map.of());
    }

    private List<SentResource> pool(String name, NodeGroupPlan group) {
        SentResource template = PlannedResources.resource(
                SentResource.LAUNCH_TEMPLATE,
                name,
                obj("blockDeviceMappings", arr(obj("ebs", obj("volumeSize", group.diskGi())))),
                Map.of());
        ObjectNode inputs = obj(
                "amiType", group.type().amiType(),
                "capacityType", group.capacityType(),
                "instanceTypes", arr(group.type().name()),
                "labels", group.labels(),
                "taints",
                        group.taints().stream()
                                .map(taint -> taint.toJson().put("effect", ManagedNodes.EFFECTS.get(taint.effect())))
                                .toList(),
                "scalingConfig", obj("desiredSize", group.size(), "maxSize", group.maxSize()),
                "launchTemplate", obj("id", Unknown.VALUE));
        return List.of(
                template,
                PlannedResources.resource(
                        SentResource.NODE_GROUP,
                        name,
                        inputs,
                        Map.of(
                                "launchTemplate", List.of(template.urn()),
                                "subnetIds",
                                        group.zones().stream()
                                                .map(zone -> PlannedResources.urn(SentResource.SUBNET, subnet(zone)))
                                                .toList())));
    }
}
