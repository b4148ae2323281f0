package dev.slurmstack.preflight;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.LocalDisks;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.plan.NodeGroupPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.SentResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
                .forEach((name, planned) -> resources.add(PlannedResources.resource(
                        SentResource.SUBNET,
                        subnet(name),
                        obj("availabilityZone", planned.zone(), "cidrBlock", planned.range()),
                        Map.of())));
        eks.addons().stream().map(this::addon).forEach(resources::add);
        plan.pools()
                .forEach(pool -> resources.addAll(
                        pool(plan.name() + "-pool-" + pool.name(), pool.group().orElseThrow())));
        return resources;
    }

    private String subnet(String name) {
        return plan.name() + "-cluster-network-private-" + name;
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

    private static ObjectNode template(NodeGroupPlan group) {
        Optional<String> placement = group.needsPlacementGroup()
                ? Optional.of(Unknown.VALUE)
                : group.capacity().placementGroup();
        return obj(
                "blockDeviceMappings", arr(obj("ebs", obj("volumeSize", group.diskGi()))),
                "networkInterfaces",
                        group.cards().stream()
                                .map(card -> obj(
                                        "networkCardIndex",
                                        card.index(),
                                        "deviceIndex",
                                        card.device(),
                                        "interfaceType",
                                        card.interfaceType(),
                                        "securityGroups",
                                        arr(Unknown.VALUE, Unknown.VALUE)))
                                .toList(),
                "placement", placement.map(name -> obj("groupName", name)),
                "capacityReservationSpecification",
                        group.capacity()
                                .target()
                                .map(id -> obj("capacityReservationTarget", obj("capacityReservationId", id))),
                "instanceType", Json.when(group.isBlock(), group.type().name()),
                "instanceMarketOptions", Json.when(group.isBlock(), obj("marketType", "capacity-block")),
                "userData", Json.when(group.localScratch(), LocalDisks.USER_DATA));
    }

    private List<SentResource> pool(String name, NodeGroupPlan group) {
        ArrayNode itself = arr(obj("protocol", "-1", "self", true));
        SentResource firewall = PlannedResources.resource(
                SentResource.SECURITY_GROUP, name + "-efa", obj("ingress", itself, "egress", itself), Map.of());
        SentResource template = PlannedResources.resource(
                SentResource.LAUNCH_TEMPLATE,
                name,
                template(group),
                Map.of(
                        "networkInterfaces",
                        List.of(firewall.urn(), PlannedResources.urn(SentResource.CLUSTER, plan.name() + "-cluster"))));
        ObjectNode inputs = obj(
                "tags",
                Json.when(
                        eks.network().existing().isPresent(),
                        obj(ManagedNodes.ZONES_TAG, String.join(" ", group.zones()))),
                "amiType",
                group.type().amiType(),
                "capacityType",
                group.capacityType(),
                "instanceTypes",
                Json.when(!group.isBlock(), arr(group.type().name())),
                "labels",
                group.labels(),
                "taints",
                group.taints().stream()
                        .map(taint -> taint.toJson().put("effect", ManagedNodes.EFFECTS.get(taint.effect())))
                        .toList(),
                "scalingConfig",
                obj("desiredSize", group.size(), "maxSize", group.maxSize()),
                "launchTemplate",
                obj("id", Unknown.VALUE));
        SentResource nodes = PlannedResources.resource(
                SentResource.NODE_GROUP,
                name,
                inputs,
                Map.of(
                        "launchTemplate",
                        List.of(template.urn()),
                        "subnetIds",
                        group.subnets().stream()
                                .map(subnet -> PlannedResources.urn(SentResource.SUBNET, subnet(subnet)))
                                .toList()));
        return group.hasEfa() ? List.of(firewall, template, nodes) : List.of(template, nodes);
    }
}
