package dev.slurmstack.policy.read;

import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Flaw;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.policy.model.AwsModel;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.Refusal;
import dev.slurmstack.policy.model.RenderedRelease;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers what the readers find, and adds what Kubernetes and Slinky's operator would make of it. */
public final class ModelBuilder {
    private static final Pattern VERSION = Pattern.compile("v?1\\.([0-9]{1,3})\\b.*");

    private final List<PoolNodes> pools = new ArrayList<>();
    private final Map<String, Node> realNodes = new LinkedHashMap<>();
    private final Map<String, Item> items = new LinkedHashMap<>();
    private final List<RenderedRelease> releases = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private final List<Flaw> flaws = new ArrayList<>();
    private final List<NotChecked> notChecked = new ArrayList<>();
    private final Set<String> partlySeen = new HashSet<>();
    private final Set<String> sketched = new HashSet<>();
    private final Set<String> versions = new HashSet<>();
    private Optional<String> unseenNodes = Optional.empty();
    private boolean extendedResourceToleration;
    private boolean severalClusters;
    private boolean newCluster;
    private AwsModel aws = AwsModel.NONE;

    public void add(PoolNodes pool) {
        pools.add(pool);
    }

    /** Real nodes take the place of every pool, and the pools are held against them. */
    void add(Node node) {
        realNodes.put(node.name(), node);
    }

    /** As with {@code kubectl apply}, a later object takes the place of one of the same name. */
    public void add(Item item) {
        items.put(item.object().id() + (item.object().metadata().has("name") ? "" : "#" + items.size()), item);
    }

    void add(RenderedRelease release) {
        releases.add(release);
    }

    /** The API server runs the admission plugin of this name, as EKS does. */
    public void extendedResourceToleration() {
        extendedResourceToleration = true;
    }

    /** The cluster starts empty. */
    void newCluster() {
        newCluster = true;
    }

    /** Something that we cannot read puts objects in the namespace. */
    void partlySeen(String namespace) {
        partlySeen.add(namespace);
    }

    /** The objects of this release or add-on come from our profile of it. */
    void sketched(String owner) {
        sketched.add(owner);
    }

    /** The API server is at least as new as this. */
    void runs(String version) {
        versions.add(version);
    }

    private static Optional<Integer> minorOf(String version) {
        return Optional.of(VERSION.matcher(version))
                .filter(Matcher::matches)
                .map(found -> Integer.valueOf(found.group(1)));
    }

    void unseenNodes(String reason) {
        unseenNodes = unseenNodes.or(() -> Optional.of(reason));
    }

    void set(AwsModel read) {
        aws = read;
    }

    void severalClusters() {
        severalClusters = true;
    }

    void notChecked(String object, String reason) {
        notChecked.add(new NotChecked(object, reason));
    }

    public void flag(Flaw flaw) {
        flaws.add(flaw);
    }

    public void refuse(Refusal refusal) {
        refusals.add(refusal);
    }

    public ClusterModel build() {
        if (severalClusters) {
            notChecked(
                    "Stack/all",
                    "the program has several clusters, and which one a pod goes to cannot be told. Give each its own stack.");
            items.clear();
            releases.clear();
        }
        var operator =
                new OperatorModel(items.values().stream().map(Item::object).toList());
        List<Item> all = withOperators(operator);
        var lookup = new ObjectLookup(
                all,
                wholeNamespaces(),
                newCluster && partlySeen.isEmpty(),
                sketched,
                versions.stream()
                        .flatMap(version -> minorOf(version).stream())
                        .max(Comparator.naturalOrder())
                        .orElse(minorOf(Helm.ASSUMED_KUBERNETES).orElseThrow()));
        var admission = new Admission(lookup, extendedResourceToleration);
        List<Workload> workloads = new ArrayList<>();
        all.stream()
                .filter(item -> !isCoveredElsewhere(item, lookup))
                .forEach(item -> attempt(
                        item,
                        () -> Workloads.read(
                                        item,
                                        admission,
                                        item.madeFrom()
                                                .filter(resource ->
                                                        item.object().spec().has("template"))
                                                .flatMap(operator::stockPod))
                                .ifPresent(workloads::add)));
        // The engine registers resources in no fixed order, and a verdict must not depend on it.
        workloads.sort(Comparator.comparing(workload -> workload.item().object().id()));
        List<Node> nodes = annotated(nodes(), workloads);
        Optional<String> unseen = !realNodes.isEmpty()
                ? Optional.empty()
                : unseenNodes.or(() -> Optional.of(
                                "no node is known. Give a Node list with --nodes, or in pod-placement.nodes of the pack's config.")
                        .filter(reason -> nodes.isEmpty()));
        return new ClusterModel(
                nodes,
                unseen,
                realNodes.isEmpty() ? List.of() : List.copyOf(pools),
                lookup,
                List.copyOf(workloads),
                List.copyOf(releases),
                SlurmModels.read(lookup, workloads),
                aws,
                List.copyOf(refusals),
                List.copyOf(flaws),
                List.copyOf(notChecked));
    }

    /** Our agent gives each Node of its table a place. Labels that come at launch only move it down the same tree. */
    private static List<Node> annotated(List<Node> nodes, List<Workload> workloads) {
        List<AgentRow> rows = workloads.stream()
                .flatMap(workload -> workload.pod().containers().stream())
                .flatMap(container -> container.variable(AgentRow.VARIABLE).stream())
                .flatMap(table -> AgentRow.read(table).stream())
                .toList();
        return rows.isEmpty()
                ? nodes
                : nodes.stream()
                        .map(node -> rows.stream()
                                .filter(row -> Labels.contain(node.labels(), row.selector()))
                                .findFirst()
                                .map(row -> node.withTopology(row.annotation()))
                                .orElse(node))
                        .toList();
    }

    private List<Node> nodes() {
        return !realNodes.isEmpty()
                ? Stream.concat(realNodes.values().stream(), pools.stream().flatMap(this::yetToCome))
                        .toList()
                : pools.stream()
                        .sorted(Comparator.comparing(PoolNodes::name))
                        .flatMap(pool -> pool.size() > 0
                                ? pool.nodes().stream().map(node -> Node.read(node, false))
                                : IntStream.range(0, Math.max(1, pool.zones().size()))
                                        .mapToObj(zone -> Node.read(pool.node(zone), true)))
                        .toList();
    }

    /** The nodes that a pool which scales has still to get. */
    private Stream<Node> yetToCome(PoolNodes pool) {
        int real = (int) realNodes.values().stream()
                .filter(node -> Labels.contain(node.labels(), pool.labels()))
                .count();
        return IntStream.range(Math.max(real, pool.least()), pool.size())
                .mapToObj(index -> Node.read(pool.node(index), false));
    }

    /** The operator's version of a NodeSet, with the whole pod, takes that NodeSet's place. */
    private List<Item> withOperators(OperatorModel operator) {
        Map<String, Item> all = new LinkedHashMap<>(items);
        for (Item item : items.values()) {
            if (OperatorModel.manages(item.object())) {
                if (item.object().kind().equals("NodeSet")) {
                    all.remove(item.object().id());
                }
                attempt(
                        item,
                        () -> operator.objectsOf(item.object())
                                .forEach(made ->
                                        all.put(made.id(), new Item(made, item.origin(), Optional.of(item.object())))));
            }
        }
        return List.copyOf(all.values());
    }

    /** In a dump of a cluster: a pod that has ended, or whatever its owner accounts for. */
    private static boolean isCoveredElsewhere(Item item, ObjectLookup lookup) {
        KubeObject object = item.object();
        return object.kind().equals("Pod")
                        && Set.of("Succeeded", "Failed")
                                .contains(object.json().at("/status/phase").asText())
                || object.annotation("helm.sh/hook").startsWith("test")
                || Json.items(object.metadata().path("ownerReferences")).stream()
                        .anyMatch(owner -> {
                            String kind = owner.path("kind").asText();
                            String name = owner.path("name").asText();
                            return item.madeFrom().isEmpty()
                                            && lookup.find(object.namespace(), kind, name)
                                                    .isPresent()
                                    || kind.equals("ReplicaSet")
                                            && lookup.find(
                                                            object.namespace(),
                                                            "Deployment",
                                                            name.replaceFirst("-[^-]+$", ""))
                                                    .isPresent();
                        });
    }

    /** Those that are created here, or that lie in a new cluster, or of which someone wrote out the manifests. */
    private Set<String> wholeNamespaces() {
        Set<String> whole = new HashSet<>();
        Set<String> partial = new HashSet<>(partlySeen);
        partial.add("kube-system");
        for (Item item : items.values()) {
            KubeObject object = item.object();
            boolean isNamespace = object.kind().equals("Namespace");
            String namespace = isNamespace ? object.name() : object.namespace();
            switch (item.origin().source()) {
                case DECLARED, LIVE -> partial.add(namespace);
                case WRITTEN, CHART -> {
                    if (isNamespace
                            || newCluster
                            || item.origin().source() == Origin.Source.WRITTEN
                                    && !item.origin().file().isEmpty()) {
                        whole.add(namespace);
                    }
                }
            }
        }
        whole.removeAll(partial);
        return whole;
    }

    private void attempt(Item item, Runnable read) {
        try {
            read.run();
        } catch (Unseen e) {
            notChecked(item.object().ref(), e.getMessage());
            partlySeen(item.object().namespace());
        } catch (BadInput e) {
            if (!item.origin().file().isEmpty()) {
                throw new BadInput(
                        item.origin().file(),
                        item.origin().line(),
                        item.object().ref() + ": " + e.getMessage());
            }
            refuse(new Refusal(item.object().ref(), item.origin(), e.getMessage()));
        }
    }
}
