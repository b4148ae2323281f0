package dev.slurmstack.preflight;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.read.OperatorModel;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a plan sends and causes, as files by their paths. No secret is in them, and objects and keys are sorted, so that two can be compared. */
public final class RenderedFiles {
    private static final String MASK = "<secret: made by the first up>";

    private RenderedFiles() {}

    public static SortedMap<String, String> of(Plan plan, ClusterModel model) {
        SortedMap<String, String> files = new TreeMap<>();
        plan.releases()
                .forEach(release -> files.put(
                        "values/" + release.name() + ".yaml", YamlWriter.write(Json.canonical(release.values()))));
        files.put(
                "objects.yaml",
                yaml(plan.declarations().stream()
                        .flatMap(RenderedFiles::objects)
                        .sorted(Comparator.comparing(KubeObject::id))));
        files.put("nodes.yaml", yaml(plan.pools().stream().flatMap(pool -> pool.nodes().nodes().stream())));
        files.put(
                "pods.yaml",
                yaml(model.workloads().stream()
                        .sorted(Comparator.comparing(
                                workload -> workload.item().object().id()))
                        .flatMap(workload -> pods(workload, model))));
        model.slurm()
                .forEach(cluster -> cluster.files().forEach((name, file) -> {
                    if (!file.holder().object().kind().equals("Secret")
                            && file.holder().origin().owner().equals("release " + Names.SLURM_RELEASE)
                            && name.matches("[\\w-][\\w.-]*")) {
                        files.put("slurm/" + name, file.text());
                    }
                }));
        return files;
    }

    private static Stream<KubeObject> objects(Declared resource) {
        String mask = Base64.getEncoder().encodeToString(MASK.getBytes(StandardCharsets.UTF_8));
        return resource.object().stream()
                .map(object -> object.kind().equals("Secret")
                        ? object.with(obj("data", Json.mapTexts(object.json().path("data"), secret -> mask)))
                        : new KubeObject((ObjectNode) Late.shown(object.json())));
    }

    /** One Pod for each replica; a daemon's are each held to their node, as its controller would do. */
    private static Stream<KubeObject> pods(Workload workload, ClusterModel model) {
        KubeObject owner = workload.item().object();
        if (owner.kind().equals("NodeSet") && !workload.isDaemon()) {
            return OperatorModel.workerPods(owner).stream();
        }
        ObjectNode body = obj(
                "metadata",
                obj("labels", workload.pod().labels()),
                "spec",
                workload.pod().spec());
        if (!workload.isDaemon()) {
            return IntStream.range(0, workload.replicas().getAsInt())
                    .mapToObj(index -> KubeObject.of("v1", "Pod", owner.namespace(), owner.name() + "-" + index, body));
        }
        return model.nodes().stream()
                .filter(node -> !node.shapeOnly()
                        && workload.pod().selects(node)
                        && workload.pod().untolerated(node).isEmpty())
                .map(node -> KubeObject.of(
                        "v1",
                        "Pod",
                        owner.namespace(),
                        owner.name() + "-" + node.name(),
                        Json.merge(body, obj("spec", obj("nodeSelector", obj(Labels.HOSTNAME, node.name()))))));
    }

    private static String yaml(Stream<KubeObject> objects) {
        return YamlWriter.writeAll(
                objects.map(object -> Json.canonical(object.json())).toList());
    }
}
