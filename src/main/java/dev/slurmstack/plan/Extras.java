package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.AdditionsSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a feature adds to one of Slurm's pods.
 *
 * @param steps scripts by file name, which run in that order before the daemon
 * @param restartOn texts whose edit must restart the pod, because it reads them only once
 */
record Extras(
        List<ObjectNode> volumes,
        List<ObjectNode> mounts,
        List<ObjectNode> initContainers,
        List<ObjectNode> sidecars,
        List<ObjectNode> ports,
        Map<String, String> steps,
        List<String> restartOn) {
    static final Extras NONE = new Extras(List.of(), List.of(), List.of(), List.of(), List.of(), Map.of(), List.of());

    static Extras of(AdditionsSpec given) {
        return new Extras(
                given.volumes(),
                given.volumeMounts(),
                given.initContainers(),
                given.sidecars(),
                List.of(),
                Map.of(),
                List.of());
    }

    static Extras volume(String name, ObjectNode source) {
        return new Extras(
                List.of(Json.merge(obj("name", name), source)),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                List.of());
    }

    static Extras mount(String name, ObjectNode how) {
        return new Extras(
                List.of(),
                List.of(Json.merge(obj("name", name), how)),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                List.of());
    }

    static Extras mounted(String name, ObjectNode source, ObjectNode how) {
        return volume(name, source).plus(mount(name, how));
    }

    static Extras initContainer(ObjectNode container) {
        return new Extras(List.of(), List.of(), List.of(container), List.of(), List.of(), Map.of(), List.of());
    }

    static Extras sidecar(ObjectNode container) {
        return new Extras(List.of(), List.of(), List.of(), List.of(container), List.of(), Map.of(), List.of());
    }

    static Extras ports(List<ObjectNode> ports) {
        return new Extras(List.of(), List.of(), List.of(), List.of(), ports, Map.of(), List.of());
    }

    static Extras step(String file, String script) {
        return new Extras(List.of(), List.of(), List.of(), List.of(), List.of(), Map.of(file, script), List.of());
    }

    static Extras restartOn(String text) {
        return new Extras(List.of(), List.of(), List.of(), List.of(), List.of(), Map.of(), List.of(text));
    }

    Extras plus(Extras other) {
        Map<String, String> allSteps = new TreeMap<>(steps);
        allSteps.putAll(other.steps);
        return new Extras(
                both(volumes, other.volumes),
                both(mounts, other.mounts),
                both(initContainers, other.initContainers),
                both(sidecars, other.sidecars),
                both(ports, other.ports),
                allSteps,
                both(restartOn, other.restartOn));
    }

    /** What its containers ask for while the daemon runs. */
    Resources requests() {
        return Stream.concat(
                        sidecars.stream(), initContainers.stream().filter(container -> container.has("restartPolicy")))
                .map(container -> Resources.requestedBy(container.path("resources")))
                .reduce(Resources.NONE, Resources::plus);
    }

    /** The most that one of its init containers asks for. */
    Resources startRequests() {
        return initContainers.stream()
                .map(container -> Resources.requestedBy(container.path("resources")))
                .reduce(Resources.NONE, Resources::max);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
