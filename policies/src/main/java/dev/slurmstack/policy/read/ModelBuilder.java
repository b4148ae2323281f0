package dev.slurmstack.policy.read;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.NodePool;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.model.Refusal;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers what the readers find, and adds what Kubernetes and Slinky's operator would make of it. */
public final class ModelBuilder {
    private final List<Node> nodes = new ArrayList<>();
    private final List<Item> items = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private final List<NotChecked> notChecked = new ArrayList<>();
    private Optional<String> unseenNodes = Optional.empty();
    private boolean extendedResourceToleration;
    private boolean severalClusters;

    public void add(NodePool pool) {
        pool.nodes().forEach(node -> nodes.add(Node.read(node, false)));
        if (pool.size() == 0) {
            nodes.add(Node.read(pool.node(0), true));
        }
    }

    public void add(Item item) {
        items.add(item);
    }

    /** The API server runs the admission plugin of this name, as EKS does. */
    public void extendedResourceToleration() {
        extendedResourceToleration = true;
    }

    void unseenNodes(String reason) {
        unseenNodes = unseenNodes.or(() -> Optional.of(reason));
    }

    void severalClusters() {
        severalClusters = true;
    }

    void notChecked(String object, String reason) {
        notChecked.add(new NotChecked(object, reason));
    }

    void refuse(Refusal refusal) {
        refusals.add(refusal);
    }

    public ClusterModel build() {
        if (severalClusters) {
            var reason = new NotChecked(
                    "Stack/all",
                    "the program has several clusters, and which one a pod goes to cannot be told. Give each its own stack.");
            return new ClusterModel(
                    List.of(),
                    Optional.of(reason.reason()),
                    List.of(),
                    List.of(),
                    List.copyOf(refusals),
                    List.of(reason));
        }
        List<Item> all = new ArrayList<>(
                items.stream().filter(item -> !isNodeSet(item.object())).toList());
        var operator = new OperatorModel(items.stream().map(Item::object).toList());
        for (Item item : items) {
            if (OperatorModel.manages(item.object())) {
                attempt(
                        item,
                        () -> operator.objectsOf(item.object())
                                .forEach(made -> all.add(new Item(made, item.origin()))));
            }
        }
        List<Workload> workloads = new ArrayList<>();
        all.forEach(item -> attempt(
                item, () -> Workloads.read(item, extendedResourceToleration).ifPresent(workloads::add)));
        if (nodes.isEmpty()) {
            unseenNodes("no node is known: the program has no node group or pool");
        }
        return new ClusterModel(
                List.copyOf(nodes),
                unseenNodes,
                List.copyOf(all),
                List.copyOf(workloads),
                List.copyOf(refusals),
                List.copyOf(notChecked));
    }

    /** The operator's version of it, with the whole pod, takes its place. */
    private static boolean isNodeSet(KubeObject object) {
        return OperatorModel.manages(object) && object.kind().equals("NodeSet");
    }

    private void attempt(Item item, Runnable read) {
        try {
            read.run();
        } catch (Unseen e) {
            notChecked(item.object().ref(), e.getMessage());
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
