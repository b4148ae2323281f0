package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A node that pods may be scheduled on.
 *
 * @param pool the pool that it belongs to; empty if it names none
 * @param shapeOnly whether it stands for a pool of size zero
 * @param onDemand whether it exists only while jobs need it
 * @param topology the annotation from which Slinky places its worker in Slurm's topology
 */
public record Node(
        String name,
        String pool,
        Map<String, String> labels,
        List<Taint> taints,
        Resources allocatable,
        boolean shapeOnly,
        boolean onDemand,
        Optional<String> topology) {
    public static final Taint CORDON = new Taint("node.kubernetes.io/unschedulable", "", Taint.NO_SCHEDULE);

    private static final List<String> POOL_LABELS = List.of(
            Labels.POOL,
            "eks.amazonaws.com/nodegroup",
            "karpenter.sh/nodepool",
            "cloud.google.com/gke-nodepool",
            "agentpool",
            "pool");

    public static Node read(KubeObject object, boolean shapeOnly) {
        Map<String, String> labels = object.labels();
        List<Taint> taints = new ArrayList<>(Json.list(object.spec().path("taints"), Taint::read));
        // The scheduler treats a cordon exactly as this taint, whether or not a controller has added it.
        if (Json.isTrue(object.spec().path("unschedulable")) && !taints.contains(CORDON)) {
            taints.add(CORDON);
        }
        JsonNode status = object.json().path("status");
        String pool = object.annotation(PoolNodes.ANNOTATION);
        for (String key : POOL_LABELS) {
            pool = pool.isEmpty() ? labels.getOrDefault(key, "") : pool;
        }
        return new Node(
                object.name(),
                pool,
                labels,
                List.copyOf(taints),
                Resources.read(status.has("allocatable") ? status.path("allocatable") : status.path("capacity")),
                shapeOnly,
                !object.annotation(PoolNodes.ON_DEMAND).isEmpty(),
                Optional.of(object.annotation(Slinky.TOPOLOGY_ANNOTATION)).filter(value -> !value.isEmpty()));
    }

    /** "pool gpu", or "node n1" when it is in none. */
    public String group() {
        return pool.isEmpty() ? "node " + name : "pool " + pool;
    }

    public Optional<String> zone() {
        return Optional.ofNullable(labels.get(Labels.ZONE));
    }

    public Node withTopology(String value) {
        return new Node(name, pool, labels, taints, allocatable, shapeOnly, onDemand, Optional.of(value));
    }

    public Node withLabels(Map<String, String> others) {
        return new Node(name, pool, others, taints, allocatable, shapeOnly, onDemand, topology);
    }

    /** The first few groups of these nodes, for a message. */
    public static String groups(Collection<Node> nodes) {
        return Words.some(nodes.stream().map(Node::group).distinct().sorted().toList());
    }
}
