package dev.slurmstack.rehearsal.providers;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.capacity.AwsAccount;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.read.NodeGroups;
import dev.slurmstack.policy.read.SentResource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Stands in for EC2's list of instances. Each node group has its desired number, of its first type and in its first zone. */
public final class StandInInstances {
    private StandInInstances() {}

    /** The result of the provider's {@code getInstances}. */
    public static ObjectNode answer(JsonNode question, List<SentResource> all) {
        List<String> ids = all.stream()
                .filter(resource -> resource.type().equals(SentResource.NODE_GROUP))
                .filter(group -> matches(question, facts(group, all)))
                .flatMap(group -> IntStream.range(
                                0,
                                group.inputs().at("/scalingConfig/desiredSize").asInt())
                        .mapToObj(index -> "i-" + group.id() + "-" + index))
                .toList();
        return obj(
                "id", "stand-in",
                "ids", ids,
                "instanceTags", obj(),
                "ipv6Addresses", arr(),
                "privateIps", arr(),
                "publicIps", arr());
    }

    private static boolean matches(JsonNode question, Map<String, String> facts) {
        return Json.items(question.path("filters")).stream()
                .allMatch(filter -> Json.texts(filter.path("values"))
                        .contains(facts.getOrDefault(filter.path("name").asText(), "")));
    }

    /** By the names of the filters. */
    private static Map<String, String> facts(SentResource group, List<SentResource> all) {
        JsonNode template = NodeGroups.template(group, all);
        Map<String, String> facts = new HashMap<>();
        Json.textMap(template.at("/tagSpecifications/0/tags")).forEach((key, value) -> facts.put("tag:" + key, value));
        NodeGroups.zones(group, all).stream().findFirst().ifPresent(zone -> facts.put("availability-zone", zone));
        facts.put(
                "instance-type",
                NodeGroups.types(group.inputs(), template).get(0).name());
        template.findValuesAsText("capacityReservationId").forEach(id -> facts.put(AwsAccount.TARGET, id));
        if (group.inputs().path("capacityType").asText().equals("SPOT")) {
            facts.put("instance-lifecycle", "spot");
        }
        return facts;
    }
}
