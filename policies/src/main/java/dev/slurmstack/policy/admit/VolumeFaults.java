package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Workload;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The volumes and mounts that the API server refuses. */
final class VolumeFaults {
    private static final int HIGHEST_MODE = 0b111_111_111;
    private static final List<String> HOST_PATHS =
            List.of("DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice");

    private VolumeFaults() {}

    static void check(Workload workload, Faults faults) {
        List<JsonNode> volumes = workload.pod().volumes();
        NameForm.repeated(volumes.stream().map(volume -> volume.path("name").asText()))
                .forEach(name -> faults.add("Two of its volumes are named " + name + "."));
        // A clash with a volume of Slinky's operator has its own rule.
        volumes.forEach(volume -> checkVolume(volume, workload.item().madeFrom().isEmpty(), faults));
        List<String> names = Stream.concat(
                        volumes.stream(), workload.claimTemplates().stream().map(claim -> claim.path("metadata")))
                .map(volume -> volume.path("name").asText())
                .toList();
        for (Container container : workload.pod().containers()) {
            String its = "Its container " + container.name();
            NameForm.repeated(container.mounts().stream()
                            .map(mount -> mount.path("mountPath").asText()))
                    .forEach(path -> faults.add(its + " has two mounts at " + path + "."));
            container.mounts().stream()
                    .filter(JsonNode::isObject)
                    .forEach(mount ->
                            checkMount(its, mount, names, container.json().path("securityContext"), faults));
        }
    }

    private static void checkVolume(JsonNode volume, boolean asWritten, Faults faults) {
        String name = volume.path("name").asText();
        faults.name(NameForm.LABEL, "The name of its volume", volume.path("name"));
        List<String> sources = volume.propertyStream()
                .filter(field -> field.getValue().isObject())
                .map(Map.Entry::getKey)
                .toList();
        faults.add(
                sources.size() > 1 && asWritten,
                () -> "Its volume " + name + " has several sources: " + Words.some(sources) + ".");
        faults.oneOf("The type of its hostPath " + name, volume.path("hostPath").path("type"), HOST_PATHS);
        Amounts.malformed(Json.obj("sizeLimit", volume.path("emptyDir").path("sizeLimit")))
                .forEach(faults::add);
        for (String source : List.of("configMap", "secret", "projected", "downwardAPI")) {
            JsonNode files = volume.path(source);
            Stream.of("defaultMode", "mode")
                    .flatMap(field -> files.findValues(field).stream())
                    .forEach(mode -> faults.add(
                            mode.isNumber() && mode.asLong() > HIGHEST_MODE,
                            () -> "Its volume " + name + " has the mode " + mode.asLong()
                                    + ", which is read as decimal. Write 0644 with its zero, or 420."));
            files.findValuesAsText("path")
                    .forEach(path -> faults.add(
                            leaves(path),
                            () -> "Its volume " + name + " has the path " + path + ", which must stay inside it."));
        }
    }

    private static void checkMount(String its, JsonNode mount, List<String> volumes, JsonNode security, Faults faults) {
        String name = mount.path("name").asText();
        faults.add(
                !volumes.contains(name) && !volumes.contains("") && !Unknown.in(name),
                () -> its + " mounts the volume " + name + ", which the pod does not have.");
        faults.add(Json.text(mount.path("mountPath")).isEmpty(), () -> its + " mounts " + name + " with no mountPath.");
        String part = Json.text(mount.path("subPath"));
        faults.add(leaves(part), () -> its + " has the subPath " + part + ", which must stay inside its volume.");
        faults.add(
                mount.path("mountPropagation").asText().equals("Bidirectional")
                        && !Json.isTrue(security.path("privileged"))
                        && !Unknown.in(security),
                () -> its + " has a Bidirectional mount, and is not privileged.");
    }

    private static boolean leaves(String path) {
        return path.startsWith("/") || ("/" + path + "/").contains("/../");
    }
}
