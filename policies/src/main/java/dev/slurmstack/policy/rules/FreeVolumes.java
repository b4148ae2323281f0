package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The volumes that a claim could bind, one of each sort, so that no claim has to look at all of them. */
final class FreeVolumes {
    private record Shelf(String storageClass, String holder) {}

    private final Map<Shelf, Map<JsonNode, KubeObject>> shelves = new HashMap<>();

    FreeVolumes(ObjectLookup lookup) {
        for (Item item : lookup.ofKind("PersistentVolume")) {
            JsonNode spec = item.object().spec();
            holders(Json.text(spec.at("/claimRef/name")))
                    .forEach(holder -> shelves.computeIfAbsent(
                                    new Shelf(Json.text(spec.path("storageClassName")), holder), key -> new HashMap<>())
                            .putIfAbsent(spec.path("accessModes"), item.object()));
        }
    }

    /** The claim itself, and each StatefulSet that could give a claim that name: TEMPLATE-SET-ORDINAL. */
    private static Stream<String> holders(String claim) {
        String stem = claim.replaceFirst("-[0-9]+$", "");
        return Stream.concat(
                Stream.of(claim),
                IntStream.range(0, stem.length())
                        .filter(at -> stem.charAt(at) == '-')
                        .mapToObj(at -> stem.substring(at + 1)));
    }

    /** @param owner the name of the claim, or of the workload that makes it */
    Stream<KubeObject> forClaimOf(String owner, String storageClass) {
        return Stream.of("", owner)
                .flatMap(holder -> shelves.getOrDefault(new Shelf(storageClass, holder), Map.of()).values().stream());
    }
}
