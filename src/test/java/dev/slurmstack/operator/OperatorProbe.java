package dev.slurmstack.operator;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.OperatorModel;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Daemon;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Runs Slinky's real operator and webhook on each file of objects in a folder, and writes what they made of it beside
 * the file. There is no scheduler and no kubelet, so its pods stay as it made them.
 */
public final class OperatorProbe {
    private OperatorProbe() {}

    /** The arguments are the folder of the two programs, and the folder of cases. */
    public static void main(String[] arguments) throws IOException {
        try (var sandbox = new Sandbox()) {
            ControlPlane plane = RealParts.controlPlane(sandbox, ControlPlane.Admission.WEBHOOKS)
                    .withControllers();
            start(sandbox, plane, Path.of(arguments[0]));
            List<Path> cases = Folders.list(Path.of(arguments[1]));
            // Once a RestApi exists the operator dials it, and makes no worker while that fails. So it comes last.
            for (Predicate<KubeObject> round :
                    List.<Predicate<KubeObject>>of(object -> !object.kind().equals("RestApi"), object -> true)) {
                cases.forEach(file -> apply(plane.api(), file, round));
                cases.forEach(file -> await(plane.api(), file, round));
            }
            // Time for one pod too many to show.
            Waits.sleep(Duration.ofSeconds(2));
            cases.forEach(file -> TextFiles.write(
                    Path.of(file + ".made"),
                    YamlWriter.writeAll(made(plane.api(), file).stream()
                            .map(KubeObject::json)
                            .toList())));
            TextFiles.write(
                    Path.of(arguments[1], "manager.log"),
                    TextFiles.read(sandbox.folder("logs").resolve("manager.log"), Manifests.MOST_BYTES));
        }
        System.exit(0);
    }

    private static void start(Sandbox sandbox, ControlPlane plane, Path programs) throws IOException {
        Plan plan = Stacks.plan(Stacks.EKS);
        RealParts.charts()
                .render(Stacks.release(plan, "slurm-operator-crds"), "1.35")
                .objects()
                .forEach(plane.api()::apply);
        Slinky.KINDS.forEach(kind -> Waits.retry(
                Duration.ofSeconds(30),
                () -> plane.api()
                        .client()
                        .genericKubernetesResources(Slinky.API_VERSION, kind)
                        .list()));
        // The API server's own certificate is valid for 127.0.0.1, so the webhook borrows it.
        Path served = sandbox.folder("webhook/k8s-webhook-server/serving-certs");
        Files.copy(plane.certificates().resolve("apiserver.crt"), served.resolve("tls.crt"));
        Files.copy(plane.certificates().resolve("apiserver.key"), served.resolve("tls.key"));
        Map<String, String> environment = Map.of(
                "KUBECONFIG",
                plane.kubeconfig().toString(),
                "TMPDIR",
                sandbox.folder("webhook").toString());
        Daemon webhook = sandbox.serve(
                "webhook",
                Exec.of(
                                programs.resolve("webhook"),
                                "--server-addr=127.0.0.1:9443",
                                "--health-addr=127.0.0.1:9444",
                                "--metrics-addr=0")
                        .withOnly(environment));
        sandbox.serve(
                "manager",
                Exec.of(programs.resolve("manager"), "--health-addr=127.0.0.1:9445", "--metrics-addr=0")
                        .withOnly(environment));
        assertThat(Waits.until(Duration.ofSeconds(60), () -> webhook.output().contains("Serving webhook server")))
                .as(webhook.output())
                .isTrue();
        for (KubeObject object : RealParts.charts()
                .render(Stacks.release(plan, "slurm-operator"), "1.35")
                .objects()) {
            if (object.kind().endsWith("WebhookConfiguration")) {
                object.json()
                        .path("webhooks")
                        .forEach(hook -> ((ObjectNode) hook)
                                .set(
                                        "clientConfig",
                                        obj(
                                                "url",
                                                "https://127.0.0.1:9443"
                                                        + hook.at("/clientConfig/service/path")
                                                                .asText(),
                                                "caBundle",
                                                plane.access().certificateAuthority())));
                plane.api().apply(object);
            }
        }
        // The API server learns of a webhook by watching.
        Waits.sleep(Duration.ofSeconds(2));
    }

    private static List<KubeObject> objects(Path file) {
        return Manifests.read(file.toString(), TextFiles.read(file, Manifests.MOST_BYTES)).stream()
                .map(Manifests.Located::object)
                .toList();
    }

    private static void apply(Api api, Path file, Predicate<KubeObject> round) {
        try {
            objects(file).stream().filter(round).forEach(object -> {
                // The webhook reads ConfigMaps from a cache, and refuses a Controller whose files it has not seen.
                Waits.sleep(Duration.ofMillis(object.kind().equals("Controller") ? 500 : 0));
                api.apply(object);
            });
        } catch (ToolFailure e) {
            TextFiles.write(Path.of(file + ".refused"), e.getMessage());
        }
    }

    private static List<KubeObject> made(Api api, Path file) {
        return Stream.of("Pod", "ConfigMap")
                .flatMap(kind -> api.list("v1", kind).stream())
                .filter(object -> object.namespace().equals(Samples.name(file))
                        && !object.metadata().has("deletionTimestamp"))
                .toList();
    }

    private static void await(Api api, Path file, Predicate<KubeObject> round) {
        int pods = Files.exists(Path.of(file + ".refused"))
                ? 0
                : objects(file).stream()
                        .filter(round)
                        .filter(OperatorModel::manages)
                        .mapToInt(resource -> resource.spec().path("replicas").asInt(1))
                        .sum();
        Waits.until(
                Duration.ofSeconds(60),
                () -> made(api, file).stream()
                                .filter(object -> object.kind().equals("Pod"))
                                .count()
                        >= pods);
    }
}
