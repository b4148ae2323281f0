package dev.slurmstack.placing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.PodTemplates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A place in a rendered object that takes placement: a pod's spec, or the part of a custom resource from which an
 * operator makes pods.
 */
record Seat(Id id, KubeObject object) {
    private static final Pattern OF_DAEMONS = Pattern.compile("(?i)daemon_?set");

    /** The same in each rendering of a chart, whose names may be random. */
    record Id(String kind, int ordinal, String pointer) {}

    enum Role {
        SERVICE,
        DAEMON,
        /** An operator may make either. */
        UNKNOWN
    }

    static List<Seat> of(List<KubeObject> objects) {
        List<Seat> seats = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (KubeObject object : objects) {
            int ordinal = counts.merge(object.kind(), 1, Integer::sum);
            PodTemplates.pointerOf(object)
                    .map(template -> Stream.of(template + "/spec"))
                    .orElseGet(() -> isCustom(object) ? holders("/spec", object.spec()) : Stream.empty())
                    .forEach(pointer -> seats.add(new Seat(new Id(object.kind(), ordinal, pointer), object)));
        }
        return seats;
    }

    private static boolean isCustom(KubeObject object) {
        return object.group().contains(".") && !object.group().endsWith(".k8s.io");
    }

    private static Stream<String> holders(String pointer, JsonNode node) {
        return Placement.FIELDS.stream().anyMatch(node::has)
                ? Stream.concat(Stream.of(pointer), below(pointer, node))
                : below(pointer, node);
    }

    private static Stream<String> below(String pointer, JsonNode node) {
        return node.propertyStream()
                .filter(entry -> entry.getKey().matches("\\w+") && !Placement.FIELDS.contains(entry.getKey()))
                .flatMap(entry -> holders(pointer + "/" + entry.getKey(), entry.getValue()));
    }

    /** The same seat in another rendering, where it may have no placement at all. */
    Optional<Seat> in(List<KubeObject> objects) {
        return objects.stream()
                .filter(other -> other.kind().equals(id.kind))
                .skip(id.ordinal - 1L)
                .findFirst()
                .map(other -> new Seat(id, other));
    }

    JsonNode spec() {
        return object.json().at(id.pointer);
    }

    Placement placement() {
        return Placement.read(spec());
    }

    boolean isPod() {
        return PodTemplates.pointerOf(object).isPresent();
    }

    Role role() {
        if (isPod()) {
            return id.kind.equals("DaemonSet") ? Role.DAEMON : Role.SERVICE;
        } else if (OF_DAEMONS
                .matcher(id.kind + id.pointer + Json.text(spec().path("mode")))
                .find()) {
            return Role.DAEMON;
        }
        return spec().has("replicas") || spec().has("instances") ? Role.SERVICE : Role.UNKNOWN;
    }
}
