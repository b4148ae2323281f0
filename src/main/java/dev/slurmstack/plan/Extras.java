package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.AdditionsSpec;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is added to one of Slurm's pods. Its parts are the lists and maps of one tree, so that two simply join. */
public record Extras(ObjectNode parts) {
    public static final Extras NONE = new Extras(obj());

    static Extras of(AdditionsSpec given) {
        return new Extras(obj(
                "volumes",
                given.volumes(),
                "mounts",
                given.volumeMounts(),
                "initContainers",
                given.initContainers(),
                "sidecars",
                given.sidecars()));
    }

    public static Extras volume(VolumeBuilder volume) {
        return new Extras(obj("volumes", arr(volume.build())));
    }

    public static Extras mount(VolumeMountBuilder mount) {
        return new Extras(obj("mounts", arr(mount.build())));
    }

    /** A volume, which takes the mount's name. */
    public static Extras mounted(VolumeBuilder source, VolumeMountBuilder mount) {
        return volume(source.withName(mount.getName())).plus(mount(mount));
    }

    public static VolumeMountBuilder at(String volume, String path) {
        return new VolumeMountBuilder().withName(volume).withMountPath(path);
    }

    public static VolumeBuilder emptyDir() {
        return new VolumeBuilder().withNewEmptyDir().endEmptyDir();
    }

    public static VolumeBuilder configMap(String name) {
        return new VolumeBuilder().withNewConfigMap().withName(name).endConfigMap();
    }

    /** A volume with a file for each of the pod's own annotations. */
    public static VolumeBuilder annotations(List<Map.Entry<String, String>> byFile) {
        var volume = new VolumeBuilder().withNewDownwardAPI();
        byFile.forEach(file -> volume.addNewItem()
                .withPath(file.getKey())
                .withNewFieldRef(null, "metadata.annotations['" + file.getValue() + "']")
                .endItem());
        return volume.endDownwardAPI();
    }

    public static Extras initContainer(ContainerBuilder container) {
        return new Extras(obj("initContainers", arr(container.build())));
    }

    /** @param raw fields of the user's, merged last */
    public static Extras sidecar(ContainerBuilder container, ObjectNode raw) {
        return new Extras(obj("sidecars", arr(Json.merge(arr(container.build()).get(0), raw))));
    }

    public static Extras ports(ContainerPort... ports) {
        return new Extras(obj("ports", List.of(ports)));
    }

    /** Steps run before the daemon, in the order of their file names. */
    public static Extras step(String file, String script) {
        return new Extras(obj("steps", obj(file, script)));
    }

    /** A text whose edit must restart the pod, because the pod reads it only once. */
    public static Extras restartOn(String text) {
        return new Extras(obj("texts", arr(text)));
    }

    /** More of the chart's values for the pod. */
    public static Extras values(ObjectNode values) {
        return new Extras(obj("values", values));
    }

    public Extras plus(Extras other) {
        return new Extras(Json.join(parts, other.parts));
    }

    public Extras onlyIf(boolean wanted) {
        return wanted ? this : NONE;
    }

    public Map<String, String> steps() {
        return Json.textMap(parts.path("steps"));
    }

    public boolean mounts(String path) {
        return parts.path("mounts").findValuesAsText("mountPath").contains(path);
    }

    Stream<String> claims() {
        return parts.path("volumes").findValuesAsText("claimName").stream();
    }

    /** What its containers ask for while the daemon runs. */
    Resources requests() {
        return Stream.concat(
                        parts.path("sidecars").valueStream(),
                        parts.path("initContainers").valueStream().filter(container -> container.has("restartPolicy")))
                .map(container -> Resources.requestedBy(container.path("resources")))
                .reduce(Resources.NONE, Resources::plus);
    }

    /** The most that one of its init containers asks for. */
    Resources startRequests() {
        return parts.path("initContainers")
                .valueStream()
                .map(container -> Resources.requestedBy(container.path("resources")))
                .reduce(Resources.NONE, Resources::max);
    }
}
