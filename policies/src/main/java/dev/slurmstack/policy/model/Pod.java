package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A pod's labels and spec, read once into what the rules ask about. */
public record Pod(
        Map<String, String> labels,
        JsonNode annotations,
        List<Toleration> tolerations,
        Map<String, String> nodeSelector,
        Optional<NodeAffinity> nodeAffinity,
        List<Container> containers,
        JsonNode spec) {

    /** As the API server does, admission notes here what a LimitRange has added. */
    public static final String DEFAULTS_NOTE = "kubernetes.io/limit-ranger";

    /** The fields that decide where a pod may run. */
    private static final List<String> PLACING = List.of(
            "tolerations",
            "nodeSelector",
            "affinity",
            "topologySpreadConstraints",
            "nodeName",
            "resources",
            "overhead");

    public static Pod read(JsonNode template) {
        JsonNode spec = template.path("spec");
        List<Container> containers =
                new ArrayList<>(Json.list(spec.path("initContainers"), json -> Container.read(json, true)));
        containers.addAll(Json.list(spec.path("containers"), json -> Container.read(json, false)));
        return new Pod(
                Json.textMap(template.at("/metadata/labels")),
                template.at("/metadata/annotations"),
                Json.list(spec.path("tolerations"), Toleration::read),
                Json.textMap(spec.path("nodeSelector")),
                NodeAffinity.ofPod(spec.path("affinity")),
                List.copyOf(containers),
                spec);
    }

    /** The first field that decides placement and is not known yet. */
    public static Optional<String> unknownField(JsonNode template) {
        JsonNode spec = template.path("spec");
        if (!spec.isObject()) {
            return Optional.of("spec").filter(field -> Unknown.in(template));
        }
        for (String field : PLACING) {
            if (Unknown.in(spec.path(field))) {
                return Optional.of(field);
            }
        }
        for (String field : List.of("initContainers", "containers", "volumes")) {
            boolean unknown = spec.path(field).isTextual();
            for (JsonNode item : spec.path(field)) {
                unknown |= item.isTextual() || Unknown.in(item.path("resources"));
            }
            if (unknown) {
                return Optional.of(field);
            }
        }
        return Optional.empty();
    }

    public Pod tolerating(List<Toleration> more) {
        return new Pod(
                labels,
                annotations,
                Stream.concat(tolerations.stream(), more.stream()).toList(),
                nodeSelector,
                nodeAffinity,
                containers,
                spec);
    }

    /** What the scheduler counts: the larger of its start and its steady state, its overhead, and one pod. */
    public Resources requests() {
        return ownRequests()
                .plus(Resources.read(spec.path("overhead")))
                .only(name -> !name.equals(Resources.PODS))
                .with(Resources.PODS, 1);
    }

    /** Without the overhead of its runtime. */
    public Resources ownRequests() {
        // A pod's own limit stands in for its request only where no container asks for that resource.
        JsonNode own = spec.path("resources");
        return Resources.read(own.path("limits"))
                .overriddenBy(total(Container::requests))
                .overriddenBy(Resources.read(own.path("requests")));
    }

    /** Without the overhead of its runtime. */
    public Resources ownLimits() {
        return total(Container::limits).overriddenBy(Resources.read(spec.at("/resources/limits")));
    }

    /** The most that its containers have at one time. */
    public Resources total(Function<Container, Resources> amounts) {
        Resources running = Resources.NONE;
        Resources peak = Resources.NONE;
        for (Container container : containers) {
            if (container.phase() == Container.Phase.INIT) {
                peak = peak.max(running.plus(amounts.apply(container)));
            } else {
                running = running.plus(amounts.apply(container));
            }
        }
        return peak.max(running);
    }

    /** A sentence to end a message with, if some of its resources are not its author's. */
    public String defaultsGiven() {
        return Json.optionalText(annotations.path(DEFAULTS_NOTE))
                .map(note -> " " + note + ".")
                .orElse("");
    }

    /** Set when the pod bypasses the scheduler. */
    public Optional<String> nodeName() {
        return Json.optionalText(spec.path("nodeName"));
    }

    public List<JsonNode> volumes() {
        return Json.items(spec.path("volumes"));
    }

    public Optional<JsonNode> volume(String name) {
        return volumes().stream()
                .filter(volume -> volume.path("name").asText().equals(name))
                .findFirst();
    }

    public List<String> claims() {
        return volumes().stream()
                .flatMap(volume -> Json.optionalText(volume.at("/persistentVolumeClaim/claimName")).stream())
                .distinct()
                .toList();
    }

    /** The containers that run for as long as the pod does. */
    public List<Container> running() {
        return containers.stream()
                .filter(container -> container.phase() != Container.Phase.INIT)
                .toList();
    }

    /** A container of that name comes first: a helper beside it may have the same image. */
    public Optional<Container> runs(String program) {
        Optional<Container> found = Optional.empty();
        for (Container container : containers) {
            if (container.phase() != Container.Phase.INIT && container.runs(program)) {
                if (container.name().equals(program)) {
                    return Optional.of(container);
                }
                found = found.isPresent() ? found : Optional.of(container);
            }
        }
        return found;
    }

    public boolean hostNetwork() {
        return Json.isTrue(spec.path("hostNetwork"));
    }

    public boolean selects(Node node) {
        return Labels.contain(node.labels(), nodeSelector)
                && nodeAffinity
                        .map(required -> required.matches(node.name(), node.labels()))
                        .orElse(true)
                && nodeName().map(node.name()::equals).orElse(true);
    }

    /** The node's taints that keep this pod out. One that names its node meets only the kubelet, and NoExecute. */
    public List<Taint> untolerated(Node node) {
        return node.taints().stream()
                .filter(taint -> taint.keepsOut(tolerations)
                        && (nodeName().isEmpty() || taint.effect().equals(Taint.NO_EXECUTE)))
                .toList();
    }
}
