package dev.slurmstack.policy.schedule;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.read.ManifestReader;
import dev.slurmstack.policy.read.ModelBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A cluster in plain numbers, so that a test can reason about it with none of the product's code. */
public record ToyCluster(List<Machine> machines, List<App> apps) {
    public static final int ANY_POOL = -1;
    public static final int TAINTED_POOL = 2;
    static final int NO_ZONE = -1;

    public record Machine(int pool, int zone, int milliCpu, int mebibytes, int pods) {}

    public enum Kind {
        DEPLOYMENT,
        URGENT_DEPLOYMENT,
        DAEMON_SET,
        JOB
    }

    /** @param target the number of the app whose pods it counts, or a port */
    public record Tie(Type type, int target, int maxSkew) {
        public enum Type {
            HOST_PORT,
            APART_BY_NODE,
            APART_BY_ZONE,
            SPREAD_BY_NODE,
            SPREAD_BY_ZONE;

            boolean isApart() {
                return this == APART_BY_NODE || this == APART_BY_ZONE;
            }

            boolean isSpread() {
                return this == SPREAD_BY_NODE || this == SPREAD_BY_ZONE;
            }

            boolean isByZone() {
                return this == APART_BY_ZONE || this == SPREAD_BY_ZONE;
            }
        }
    }

    public record App(
            Kind kind, int replicas, int milliCpu, int mebibytes, int pool, boolean tolerates, List<Tie> ties) {}

    static String name(int app) {
        return "app-" + app;
    }

    public List<KubeObject> nodes() {
        return IntStream.range(0, machines.size()).mapToObj(this::node).toList();
    }

    public List<KubeObject> workloads() {
        return IntStream.range(0, apps.size()).mapToObj(this::workload).toList();
    }

    ClusterModel model() {
        var model = new ModelBuilder();
        ManifestReader.read(
                "toy.json",
                Stream.concat(nodes().stream(), workloads().stream())
                        .map(object -> object.json().toString())
                        .collect(Collectors.joining("\n")),
                model);
        return model.build();
    }

    private KubeObject node(int number) {
        Machine machine = machines.get(number);
        ObjectNode labels = obj(
                Labels.HOSTNAME,
                "node-" + number,
                Labels.ZONE,
                Json.when(machine.zone() != NO_ZONE, "zone-" + machine.zone()),
                "pool",
                "pool-" + machine.pool());
        Resources offers = Resources.of(machine.milliCpu(), machine.mebibytes()).with(Resources.PODS, machine.pods());
        ObjectNode tainted = obj("taints", arr(obj("key", "reserved", "effect", "NoSchedule")));
        return KubeObject.of(
                "v1",
                "Node",
                "",
                "node-" + number,
                obj(
                        "metadata", obj("labels", labels),
                        "spec", Json.when(machine.pool() == TAINTED_POOL, tainted),
                        "status", obj("allocatable", offers)));
    }

    private KubeObject workload(int number) {
        App app = apps.get(number);
        List<ObjectNode> apart = app.ties().stream()
                .filter(tie -> tie.type().isApart())
                .map(ToyCluster::term)
                .toList();
        List<ObjectNode> spreads = app.ties().stream()
                .filter(tie -> tie.type().isSpread())
                .map(tie -> term(tie).put("maxSkew", tie.maxSkew()).put("whenUnsatisfiable", "DoNotSchedule"))
                .toList();
        List<ObjectNode> ports = app.ties().stream()
                .filter(tie -> tie.type() == Tie.Type.HOST_PORT)
                .map(tie -> obj("containerPort", 8000 + tie.target(), "hostPort", 8000 + tie.target()))
                .toList();
        ObjectNode container = obj(
                "name",
                "app",
                "image",
                "registry.example.com/app:1.0.0",
                "ports",
                ports,
                "resources",
                obj("requests", Resources.of(app.milliCpu(), app.mebibytes())));
        ObjectNode pod = obj(
                "nodeSelector", Json.when(app.pool() != ANY_POOL, obj("pool", "pool-" + app.pool())),
                "tolerations", Json.when(app.tolerates(), arr(obj("key", "reserved", "operator", "Exists"))),
                "priorityClassName", Json.when(app.kind() == Kind.URGENT_DEPLOYMENT, "system-cluster-critical"),
                "affinity", Json.when(!apart.isEmpty(), obj("podAntiAffinity", obj(NodeAffinity.REQUIRED, apart))),
                "topologySpreadConstraints", spreads,
                "containers", arr(container));
        String kind = switch (app.kind()) {
            case DEPLOYMENT, URGENT_DEPLOYMENT -> "Deployment";
            case DAEMON_SET -> "DaemonSet";
            case JOB -> "Job";
        };
        ObjectNode spec = obj("replicas", Json.when(kind.equals("Deployment"), app.replicas()));
        return KubeObject.workload(kind, "default", name(number), Map.of("app", name(number)), spec, pod)
                .with(obj("apiVersion", app.kind() == Kind.JOB ? "batch/v1" : "apps/v1"));
    }

    private static ObjectNode term(Tie tie) {
        return obj(
                "topologyKey",
                tie.type().isByZone() ? Labels.ZONE : Labels.HOSTNAME,
                "labelSelector",
                obj("matchLabels", obj("app", name(tie.target()))));
    }
}
