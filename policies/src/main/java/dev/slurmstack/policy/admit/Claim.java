package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.policy.model.Workload;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PersistentVolumeClaim, or the template of one. */
public record Claim(String name, JsonNode spec) {
    public static Claim of(KubeObject object) {
        return new Claim(object.name(), object.spec());
    }

    /** Those that are made for each of its pods. */
    public static List<Claim> madeFor(Workload workload) {
        return Stream.concat(
                        workload.claimTemplates().stream()
                                .map(template ->
                                        new Claim(template.at("/metadata/name").asText(), template.path("spec"))),
                        workload.pod().volumes().stream()
                                .filter(volume -> volume.hasNonNull("ephemeral"))
                                .map(volume -> new Claim(
                                        volume.path("name").asText(),
                                        volume.at("/ephemeral/volumeClaimTemplate/spec"))))
                .toList();
    }

    public boolean exceeds(KubeObject volume) {
        return size().flatMap(asked -> Amounts.of(volume.spec().at("/capacity/storage"))
                        .filter(offered -> offered.units() < asked.units()))
                .isPresent();
    }

    public Optional<Quantity> size() {
        return Amounts.of(spec.at("/resources/requests/storage"));
    }
}
