package dev.slurmstack.rehearsal.cluster;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Names;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs the node agent's real script on this machine, as its Deployment says and under its service account. */
public final class AgentRun {
    private AgentRun() {}

    /** Empty if the cluster has no agent. */
    public static Optional<Exec> of(Sandbox sandbox, ControlPlane plane, String namespace, Supplier<Path> kubectl) {
        return plane.api()
                .get(KubeObject.of("apps/v1", "Deployment", namespace, Names.AGENT, obj()))
                .map(deployment -> {
                    JsonNode pod = deployment.spec().at("/template/spec");
                    String token = plane.api()
                            .client()
                            .serviceAccounts()
                            .inNamespace(namespace)
                            .withName(pod.path("serviceAccountName").asText())
                            .tokenRequest(new TokenRequestBuilder()
                                    .withNewSpec()
                                    .endSpec()
                                    .build())
                            .getStatus()
                            .getToken();
                    Map<String, String> environment = new HashMap<>();
                    pod.at("/containers/0/env")
                            .forEach(variable -> environment.put(
                                    variable.path("name").asText(),
                                    expanded(variable.path("value").asText())));
                    environment.putAll(Map.of(
                            "PATH", kubectl.get().getParent() + File.pathSeparator + System.getenv("PATH"),
                            "HOME", sandbox.folder("agent").toString(),
                            "TMPDIR", sandbox.folder("tmp").toString(),
                            "KUBECONFIG",
                                    sandbox.write(
                                                    "agent/kubeconfig",
                                                    plane.access().as(token).kubeconfig("agent"))
                                            .toString()));
                    return Exec.of(Json.texts(pod.at("/containers/0/command")).stream()
                                    .map(AgentRun::expanded)
                                    .toList())
                            .withOnly(environment)
                            .within(Duration.ofMinutes(10));
                });
    }

    /** As the kubelet would. */
    private static String expanded(String text) {
        return text.replace("$$", "$");
    }
}
