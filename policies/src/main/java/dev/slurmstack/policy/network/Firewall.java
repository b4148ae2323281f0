package dev.slurmstack.policy.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.PodIndex;
import dev.slurmstack.policy.model.Selector;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the NetworkPolicies let through. Whatever a rule may match is taken as let through, so a cut is certain. */
public final class Firewall {
    private static final String DNS_NAMESPACE = "kube-system";

    /** Distributions agree on this one label of their DNS pods. */
    private static final String DNS_KEY = "k8s-app";

    /** Of a connection, as the pod that a policy selects sees it. */
    public enum Direction {
        INGRESS("Ingress", "ingress", "from"),
        EGRESS("Egress", "egress", "to");

        private final String type;
        private final String rules;
        private final String peers;

        Direction(String type, String rules, String peers) {
            this.type = type;
            this.rules = rules;
            this.peers = peers;
        }

        @Override
        public String toString() {
            return rules;
        }
    }

    /**
     * @param policies all that select the pods, with the likeliest to be at fault first
     * @param whole whether none of the flow's ports is open, and not only some
     */
    public record Cut(Flow flow, Direction direction, List<Item> policies, boolean whole) {}

    private final ObjectLookup lookup;
    private final Map<Workload, List<Item>> selecting = new IdentityHashMap<>();

    public Firewall(List<Item> policies, PodIndex pods, ObjectLookup lookup) {
        this.lookup = lookup;
        policies.stream()
                .sorted(Comparator.comparing((Item policy) ->
                                -selectorOf(policy).requirements().size())
                        .thenComparing(policy -> policy.object().name()))
                .forEach(policy -> pods
                        .select(policy.object().namespace(), selectorOf(policy).ofTemplates())
                        .stream()
                        // Policies do not apply to the host's network.
                        .filter(workload -> !workload.pod().hostNetwork())
                        .forEach(workload -> selecting
                                .computeIfAbsent(workload, key -> new ArrayList<>())
                                .add(policy)));
    }

    private static Selector selectorOf(Item policy) {
        return Selector.read(policy.object().spec().path("podSelector"));
    }

    public List<Cut> cuts(Flow flow) {
        return Stream.of(Direction.values())
                .flatMap(direction -> cut(flow, direction).stream())
                .toList();
    }

    private Optional<Cut> cut(Flow flow, Direction direction) {
        Flow.End own = direction == Direction.INGRESS ? flow.to() : flow.from();
        Flow.End peer = direction == Direction.INGRESS ? flow.from() : flow.to();
        List<Item> policies = (own instanceof Flow.Pods pods
                        ? selecting.getOrDefault(pods.workload(), List.of())
                        : List.<Item>of())
                .stream().filter(policy -> governs(policy, direction)).toList();
        if (policies.stream()
                        .noneMatch(policy ->
                                selectorOf(policy).equals(selectorOf(policy).ofTemplates()))
                || policies.stream()
                        .anyMatch(policy -> Unknown.in(policy.object().spec()))) {
            return Optional.empty();
        }
        var open = new BitSet();
        for (Item policy : policies) {
            Json.items(policy.object().spec().path(direction.rules)).stream()
                    .filter(rule -> rule.path(direction.peers).isEmpty()
                            || rule.path(direction.peers)
                                    .valueStream()
                                    .anyMatch(given ->
                                            mayMatch(given, policy.object().namespace(), peer)))
                    .forEach(rule -> open(rule, flow, open));
        }
        int count = flow.ports().last() - flow.ports().first() + 1;
        return open.cardinality() == count
                ? Optional.empty()
                : Optional.of(new Cut(
                        flow,
                        direction,
                        policies.stream()
                                .sorted(Comparator.comparing(policy -> policy.object()
                                        .spec()
                                        .path(direction.rules)
                                        .isEmpty()))
                                .toList(),
                        open.isEmpty()));
    }

    private static boolean governs(Item policy, Direction direction) {
        JsonNode spec = policy.object().spec();
        return spec.path("policyTypes").isEmpty()
                ? direction == Direction.INGRESS || !spec.path(direction.rules).isEmpty()
                : Json.texts(spec.path("policyTypes")).contains(direction.type);
    }

    /** Whether a range of addresses holds pods, and how a pod on the host's network looks, is up to the network plugin. */
    private boolean mayMatch(JsonNode given, String policyNamespace, Flow.End peer) {
        if (given.hasNonNull("ipBlock") || peer == Flow.Other.ANYONE || peer == Flow.Other.OUTSIDE) {
            return true;
        }
        Selector ofPods = Selector.read(given.path("podSelector"));
        String namespace = peer instanceof Flow.Pods pods ? pods.workload().namespace() : DNS_NAMESPACE;
        boolean inNamespace = given.hasNonNull("namespaceSelector")
                ? lookup.maySelect(Selector.read(given.path("namespaceSelector")), namespace)
                : namespace.equals(policyNamespace);
        if (peer instanceof Flow.Pods pods) {
            Pod pod = pods.workload().pod();
            return pod.hostNetwork()
                    || inNamespace
                            && (lookup.isSketch(pods.workload().item())
                                    || ofPods.ofTemplates()
                                            .only(key ->
                                                    !Unknown.in(pod.labels().getOrDefault(key, "")))
                                            .matches(pod.labels()));
        }
        return inNamespace
                && Stream.of("kube-dns", "coredns", "node-local-dns")
                        .anyMatch(app -> ofPods.only(DNS_KEY::equals).matches(Map.of(DNS_KEY, app)));
    }

    /** Sets a bit for each of the flow's ports that the rule lists. */
    private static void open(JsonNode rule, Flow flow, BitSet open) {
        Ports wanted = flow.ports();
        if (rule.path("ports").isEmpty()) {
            open.set(0, wanted.last() - wanted.first() + 1);
        }
        for (JsonNode entry : Json.items(rule.path("ports"))) {
            String port = Json.text(entry.path("port"));
            // The names of the ports of a pod that we do not see may be any.
            boolean all = port.isEmpty()
                    || !(flow.to() instanceof Flow.Pods) && !entry.path("port").isNumber();
            int first = all
                    ? 0
                    : flow.to() instanceof Flow.Pods pods
                            ? Ports.number(
                                            port,
                                            wanted.protocol(),
                                            pods.workload().pod())
                                    .orElse(-1)
                            : entry.path("port").asInt();
            int from = Math.max(first, wanted.first());
            int to = Math.min(all ? wanted.last() : entry.path("endPort").asInt(first), wanted.last());
            if (Json.text(entry.path("protocol"), "TCP").equals(wanted.protocol()) && from <= to) {
                open.set(from - wanted.first(), to - wanted.first() + 1);
            }
        }
    }
}
