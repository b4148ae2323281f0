package dev.slurmstack.policy.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.LocalDisks;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads EKS managed node groups as pools of Nodes. */
public final class NodeGroups {
    private static final int DEFAULT_DISK_GI = 20;

    private NodeGroups() {}

    /** @throws BadInput with the reason, when the group's nodes cannot be known */
    public static PoolNodes read(SentResource group, List<SentResource> all) {
        JsonNode inputs = group.inputs();
        Stream.of("labels", "taints", "instanceTypes", "scalingConfig", "capacityType")
                .filter(input -> Unknown.in(inputs.path(input)))
                .forEach(input -> {
                    throw new BadInput("its " + input + " will be known only after up");
                });
        JsonNode template = template(group, all);
        List<InstanceType> types = types(inputs, template);
        Map<String, String> labels = ManagedNodes.labels(
                types.get(0), Json.text(inputs.path("capacityType"), "ON_DEMAND"), Json.textMap(inputs.path("labels")));
        Json.optionalText(inputs.path("nodeGroupName"))
                .filter(name -> !Unknown.in(name))
                .ifPresent(name -> labels.put("eks.amazonaws.com/nodegroup", name));
        List<String> zones = zones(group, all);
        zones.stream().findFirst().ifPresent(zone -> labels.put(Labels.REGION, ManagedNodes.regionOf(zone)));

        int diskGi = template.at("/blockDeviceMappings/0/ebs/volumeSize")
                .asInt(inputs.path("diskSize").asInt(DEFAULT_DISK_GI));
        // EKS may launch any of the types, so only what all of them offer can be counted on.
        Resources allocatable = types.stream()
                .map(type -> Allocatable.of(
                        type,
                        template.path("userData").asText().equals(LocalDisks.USER_DATA)
                                ? LocalDisks.gibibytes(type)
                                : diskGi,
                        efas(template)))
                .reduce(Resources::common)
                .orElseThrow();
        int desired = inputs.at("/scalingConfig/desiredSize").asInt();
        ManagedNodes.Range range = ManagedNodes.range(inputs).orElse(new ManagedNodes.Range(desired, desired));
        return new PoolNodes(
                labels.getOrDefault(Labels.POOL, group.name()),
                range.most(),
                labels,
                taints(inputs),
                allocatable,
                zones,
                range.least());
    }

    /** The inputs of the group's launch template; missing when it has none. */
    public static JsonNode template(SentResource group, List<SentResource> all) {
        return group.linked("launchTemplate", SentResource.LAUNCH_TEMPLATE, all).stream()
                .<JsonNode>map(SentResource::inputs)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    public static List<InstanceType> types(JsonNode group, JsonNode template) {
        List<String> names = Json.texts(group.path("instanceTypes"));
        if (names.isEmpty() && group.has("launchTemplate") && template.isMissingNode()) {
            throw new BadInput("its launch template is not in this program");
        }
        return (names.isEmpty() ? List.of(Json.text(template.path("instanceType"), "t3.medium")) : names)
                .stream().map(InstanceType::parse).toList();
    }

    public static int efas(JsonNode template) {
        return (int) Json.items(template.path("networkInterfaces")).stream()
                .filter(card -> Json.text(card.path("interfaceType")).startsWith("efa"))
                .count();
    }

    public static List<String> zones(SentResource group, List<SentResource> all) {
        String tagged = group.inputs().path("tags").path(ManagedNodes.ZONES_TAG).asText();
        if (tagged.matches("[a-z0-9 -]+") && !Unknown.in(tagged)) {
            return List.of(tagged.strip().split(" +"));
        }
        return group.linked("subnetIds", SentResource.SUBNET, all).stream()
                .flatMap(subnet -> Json.optionalText(subnet.inputs().path("availabilityZone")).stream())
                .filter(zone -> !Unknown.in(zone))
                .distinct()
                .sorted()
                .toList();
    }

    private static List<Taint> taints(JsonNode inputs) {
        return Json.list(inputs.path("taints"), Taint::read).stream()
                .map(taint -> new Taint(
                        taint.key(),
                        taint.value(),
                        ManagedNodes.EFFECTS.entrySet().stream()
                                .filter(effect -> effect.getValue().equals(taint.effect()))
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElse(taint.effect())))
                .toList();
    }
}
