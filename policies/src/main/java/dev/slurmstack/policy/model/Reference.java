package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An object of its namespace that a pod cannot start without.
 *
 * @param keys those that it must hold
 */
public record Reference(String kind, String name, List<String> keys) {
    public String ref() {
        return kind + "/" + name;
    }

    public static List<Reference> of(Pod pod) {
        Stream<Reference> ofContainers = pod.containers().stream()
                .map(Container::json)
                .flatMap(container -> Stream.concat(
                        Json.items(container.path("envFrom")).stream()
                                .flatMap(from -> either(from.path("configMapRef"), from.path("secretRef"))),
                        Json.items(container.path("env")).stream()
                                .flatMap(variable -> either(
                                        variable.at("/valueFrom/configMapKeyRef"),
                                        variable.at("/valueFrom/secretKeyRef")))));
        return Stream.of(ofVolumes(pod), ofContainers, ofSingleFiles(pod))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    /** The kubelet mounts an empty folder for a {@code subPath} that names no key. */
    private static Stream<Reference> ofSingleFiles(Pod pod) {
        return pod.containers().stream()
                .flatMap(container -> container.mounts().stream())
                .filter(mount -> !Json.text(mount.path("subPath")).isEmpty())
                .flatMap(mount ->
                        pod
                                .volume(mount.path("name").asText())
                                .filter(volume -> volume.findValue("items") == null)
                                .stream()
                                .flatMap(volume -> either(volume.path("configMap"), volume.path("secret")))
                                .map(whole -> new Reference(
                                        whole.kind,
                                        whole.name,
                                        List.of(mount.path("subPath").asText()))));
    }

    /** What Slinky's operator reads before it makes any pod of the resource. */
    public static Stream<Reference> ofOperator(KubeObject resource) {
        return read("Secret", resource.spec().at("/storageConfig/passwordKeyRef"));
    }

    public static Stream<Reference> ofVolumes(Pod pod) {
        return pod.volumes().stream().flatMap(Reference::ofVolume);
    }

    public static Stream<Reference> ofVolume(JsonNode volume) {
        return Stream.concat(
                Stream.concat(Stream.of(volume), Json.items(volume.at("/projected/sources")).stream())
                        .flatMap(source -> either(source.path("configMap"), source.path("secret"))),
                read("PersistentVolumeClaim", volume.path("persistentVolumeClaim")));
    }

    /** Whether all of a volume's files come from ConfigMaps and Secrets. */
    public static boolean holdsOnlyObjects(JsonNode volume) {
        return volume.has("configMap") || volume.has("secret") || volume.has("projected");
    }

    private static Stream<Reference> either(JsonNode configMap, JsonNode secret) {
        return Stream.concat(read("ConfigMap", configMap), read("Secret", secret));
    }

    private static Stream<Reference> read(String kind, JsonNode source) {
        return Stream.of("name", "secretName", "claimName")
                .filter(field -> source.isObject() && !Json.isTrue(source.path("optional")))
                .flatMap(field -> Json.optionalText(source.path(field)).stream())
                .map(name -> new Reference(kind, name, source.findValuesAsText("key")));
    }
}
