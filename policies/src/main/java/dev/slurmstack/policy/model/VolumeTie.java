package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A volume that exists, or can be made, on some nodes only.
 *
 * @param holder the PersistentVolume or the StorageClass that says so
 */
public record VolumeTie(String claim, KubeObject holder, NodeAffinity nodes) {
    public static List<VolumeTie> of(Workload workload, ObjectLookup lookup) {
        List<VolumeTie> ties = new ArrayList<>();
        for (JsonNode claim : lookup.claimsOf(workload)) {
            String name = Json.text(claim.at("/metadata/name"));
            JsonNode spec = claim.path("spec");
            lookup.volumeOf(spec)
                    .ifPresent(volume -> NodeAffinity.read(volume.spec().at("/nodeAffinity/required"))
                            .ifPresent(nodes -> ties.add(new VolumeTie(name, volume, nodes))));
            lookup.classOf(spec)
                    .filter(found -> !spec.has("volumeName"))
                    .map(Item::object)
                    .ifPresent(
                            found -> allowedBy(found).ifPresent(nodes -> ties.add(new VolumeTie(name, found, nodes))));
        }
        return ties;
    }

    private static Optional<NodeAffinity> allowedBy(KubeObject storageClass) {
        List<NodeAffinity.Term> terms = Json.list(
                storageClass.json().path("allowedTopologies"),
                term -> new NodeAffinity.Term(
                        Json.list(
                                term.path("matchLabelExpressions"),
                                wanted -> new Requirement(
                                        wanted.path("key").asText(), "In", Json.texts(wanted.path("values")))),
                        List.of()));
        // A driver adds labels of its own to a node once it runs there.
        boolean onEveryNode = terms.stream()
                .flatMap(term -> term.labels().stream())
                .allMatch(wanted -> wanted.key().startsWith("topology.kubernetes.io/"));
        return terms.isEmpty() || !onEveryNode ? Optional.empty() : Optional.of(new NodeAffinity(terms));
    }

    public boolean allows(Node node) {
        return nodes.matches(node.name(), node.labels());
    }

    @Override
    public String toString() {
        return "the volume of its claim " + claim + " (" + holder.ref() + ") is only for nodes with " + nodes;
    }
}
