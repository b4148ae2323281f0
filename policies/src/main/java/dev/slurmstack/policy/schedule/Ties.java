package dev.slurmstack.policy.schedule;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Requirement;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns host ports, pod affinity, anti-affinity and spread into tallies that units watch. */
final class Ties {
    /** The pods of some namespaces that a label selector matches. */
    private record Selection(
            Optional<List<Requirement>> labels, Set<String> namespaces, Optional<List<Requirement>> namespaceLabels) {}

    private record Term(String key, Selection pods) {}

    private record HostPort(String port, String address) {}

    private record SpreadKey(Term term, BitSet eligible) {}

    private record Labelled(String key, BitSet nodes) {}

    /** Stands for the labels that tell one revision of a workload from every other pod. */
    private static final List<String> REVISION_LABELS = List.of("pod-template-hash", "controller-revision-hash");

    private final List<Unit> units;
    private final NodeIndex nodes;
    private final ObjectLookup lookup;
    private final LabelIndex podLabels;
    private final Map<Selection, List<Unit>> selections = new HashMap<>();
    private final Map<Term, List<Unit>> repelling = new LinkedHashMap<>();
    private final Map<List<Term>, List<Tally>> attracting = new HashMap<>();
    private final Map<SpreadKey, Tally> spreading = new HashMap<>();
    private final Map<Labelled, Integer> domainCounts = new HashMap<>();

    private Ties(List<Unit> units, NodeIndex nodes, ObjectLookup lookup) {
        this.units = units;
        this.nodes = nodes;
        this.lookup = lookup;
        podLabels = new LabelIndex(units.stream().map(Ties::labelsOf).toList());
    }

    static void tie(List<Unit> units, NodeIndex nodes, ObjectLookup lookup) {
        var ties = new Ties(units, nodes, lookup);
        ties.tieHostPorts();
        units.forEach(ties::read);
        ties.repelling.forEach(ties::repel);
    }

    private static Map<String, String> labelsOf(Unit unit) {
        Map<String, String> labels = new HashMap<>(unit.workload.pod().labels());
        if (!unit.workload.ref().startsWith("Pod/")) {
            REVISION_LABELS.forEach(key -> labels.putIfAbsent(key, "revision-" + unit.number));
        }
        return labels;
    }

    private void tieHostPorts() {
        Map<String, Map<String, Set<Unit>>> users = new TreeMap<>();
        units.forEach(unit -> hostPorts(unit.workload.pod())
                .forEach(port -> users.computeIfAbsent(port.port(), key -> new TreeMap<>())
                        .computeIfAbsent(port.address(), key -> new LinkedHashSet<>())
                        .add(unit)));
        int[] eachNode = IntStream.range(0, nodes.nodes().size()).toArray();
        users.forEach((port, byAddress) -> byAddress.forEach((address, holders) -> {
            Tally taken = new Tally("host port " + port, eachNode, Optional.empty())
                    .counting(byAddress.entrySet().stream()
                            .filter(other -> address.isEmpty()
                                    || other.getKey().isEmpty()
                                    || other.getKey().equals(address))
                            .flatMap(other -> other.getValue().stream())
                            .distinct()
                            .toList());
            holders.forEach(unit -> unit.avoids.add(taken));
        }));
    }

    /** On the host's network, every port is a host port. */
    private static Stream<HostPort> hostPorts(Pod pod) {
        return pod.running().stream()
                .flatMap(container -> container.ports().stream())
                .flatMap(port -> {
                    int number = port.path("hostPort").asInt() == 0 && pod.hostNetwork()
                            ? port.path("containerPort").asInt()
                            : port.path("hostPort").asInt();
                    return number == 0
                            ? Stream.empty()
                            : Stream.of(new HostPort(
                                    number + "/" + Json.text(port.path("protocol"), "TCP"),
                                    Json.text(port.path("hostIP")).replaceFirst("^0\\.0\\.0\\.0$", "")));
                });
    }

    private void read(Unit unit) {
        JsonNode spec = unit.workload.pod().spec();
        if (!spec.has("affinity") && !spec.has("topologySpreadConstraints")) {
            return;
        }
        Json.items(spec.at("/affinity/podAntiAffinity/" + NodeAffinity.REQUIRED))
                .forEach(term -> repelling
                        .computeIfAbsent(term(unit, term), key -> new ArrayList<>())
                        .add(unit));
        if (unit.workload.pod().nodeName().isPresent()) {
            return;
        }
        List<Term> wanted =
                Json.list(spec.at("/affinity/podAffinity/" + NodeAffinity.REQUIRED), term -> term(unit, term));
        if (!wanted.isEmpty()) {
            unit.needs.addAll(attracting.computeIfAbsent(wanted, this::attract));
        }
        List<JsonNode> constraints = Json.items(spec.path("topologySpreadConstraints")).stream()
                .filter(given -> !given.path("whenUnsatisfiable").asText().equals("ScheduleAnyway"))
                .toList();
        constraints.forEach(constraint -> unit.spreads.add(spread(unit, constraint, constraints)));
    }

    /** Anti-affinity works both ways: its owner avoids those pods, and they avoid its owner. */
    private void repel(Term term, List<Unit> owners) {
        List<Unit> matched = selected(term.pods());
        Tally ofMatched = tally("pod anti-affinity", term, Optional.empty()).counting(matched);
        Tally ofOwners = tally("the anti-affinity of " + owners.get(0).workload.ref(), term, Optional.empty())
                .counting(owners.stream().distinct().toList());
        owners.stream()
                .filter(owner -> owner.workload.pod().nodeName().isEmpty())
                .forEach(owner -> owner.avoids.add(ofMatched));
        matched.stream()
                .filter(unit -> unit.workload.pod().nodeName().isEmpty())
                .forEach(unit -> unit.avoids.add(ofOwners));
    }

    /** The scheduler counts only a pod that matches every one of the terms. */
    private List<Tally> attract(List<Term> terms) {
        Set<Unit> matched = new LinkedHashSet<>(selected(terms.get(0).pods()));
        terms.forEach(term -> matched.retainAll(new HashSet<>(selected(term.pods()))));
        return terms.stream()
                .map(term -> tally("pod affinity", term, Optional.empty()).counting(matched))
                .toList();
    }

    private Unit.Spread spread(Unit unit, JsonNode constraint, List<JsonNode> all) {
        Pod pod = unit.workload.pod();
        BitSet eligible = nodes.matching(all.stream()
                .map(each -> new Requirement(each.path("topologyKey").asText(), "Exists", List.of()))
                .toList());
        if (!constraint.path("nodeAffinityPolicy").asText().equals("Ignore")) {
            eligible.and(nodes.selectedBy(pod));
        }
        if (constraint.path("nodeTaintsPolicy").asText().equals("Honor")) {
            eligible.and(nodes.toleratedBy(pod));
        }
        eligible.andNot(nodes.shapes());
        Term term = term(unit, constraint);
        Tally tally = spreading.computeIfAbsent(
                new SpreadKey(term, nodes.intern(eligible)),
                key -> tally("topology spread", term, Optional.of(key.eligible()))
                        // Here an empty selector counts no pod.
                        .counting(
                                term.pods().labels().filter(List::isEmpty).isPresent()
                                        ? List.of()
                                        : selected(term.pods())));
        int domains = domainCounts.computeIfAbsent(new Labelled(term.key(), eligible), key ->
                (int) eligible.stream().map(tally::domain).distinct().count());
        return new Unit.Spread(
                tally,
                constraint.path("maxSkew").asInt(1),
                nodes.intern(eligible),
                Math.max(domains, constraint.path("minDomains").asInt()));
    }

    private Tally tally(String what, Term term, Optional<BitSet> countedNodes) {
        String selector = term.pods().labels().orElse(List.of()).stream()
                .map(Object::toString)
                .collect(joining(", "));
        return new Tally(what + " (" + selector + ", by " + term.key() + ")", nodes.domains(term.key()), countedNodes);
    }

    private static Term term(Unit unit, JsonNode written) {
        Map<String, String> own = labelsOf(unit);
        Optional<List<Requirement>> labels = selector(written.path("labelSelector"))
                .map(given -> Stream.concat(
                                given.stream(),
                                Stream.of("matchLabelKeys", "mismatchLabelKeys")
                                        .flatMap(field -> Json.texts(written.path(field)).stream()
                                                .filter(own::containsKey)
                                                .map(key -> new Requirement(
                                                        key,
                                                        field.startsWith("mis") ? "NotIn" : "In",
                                                        List.of(own.get(key))))))
                        .toList());
        Optional<List<Requirement>> namespaceLabels = selector(written.path("namespaceSelector"));
        Set<String> namespaces = Set.copyOf(Json.texts(written.path("namespaces")));
        return new Term(
                written.path("topologyKey").asText(),
                new Selection(
                        labels,
                        namespaces.isEmpty() && namespaceLabels.isEmpty()
                                ? Set.of(unit.workload.namespace())
                                : namespaces,
                        namespaceLabels));
    }

    /** Empty for an absent selector, which matches nothing. */
    private static Optional<List<Requirement>> selector(JsonNode written) {
        return Optional.of(written)
                .filter(JsonNode::isObject)
                .map(given -> Stream.concat(
                                Requirement.equalTo(Json.textMap(given.path("matchLabels"))).stream(),
                                Json.list(given.path("matchExpressions"), Requirement::read).stream())
                        .toList());
    }

    private List<Unit> selected(Selection selection) {
        return selections.computeIfAbsent(
                selection,
                key -> key.labels().stream()
                        .flatMap(labels -> podLabels.matching(labels).stream().mapToObj(units::get))
                        .filter(unit -> key.namespaces().contains(unit.workload.namespace())
                                || key.namespaceLabels()
                                        .filter(wanted -> hasLabels(unit.workload.namespace(), wanted))
                                        .isPresent())
                        .toList());
    }

    private boolean hasLabels(String namespace, List<Requirement> wanted) {
        Map<String, String> labels = new HashMap<>(lookup.find("", "Namespace", namespace)
                .map(item -> item.object().labels())
                .orElse(Map.of()));
        labels.put("kubernetes.io/metadata.name", namespace);
        return wanted.stream().allMatch(requirement -> requirement.matches(labels));
    }
}
