package dev.slurmstack.policy;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.admit.BuiltInKinds;
import dev.slurmstack.policy.rules.Finding;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Waits;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rules refuse an object exactly when the real API server does. {@code -Dwidgets=5000 -Dseed=2} tries more, or others. */
class ApiServerAgreesTest {
    private static final Set<String> RULES =
            Set.of("input-valid", "object-size", "kind-served", "custom-resource", "role-binding");
    private static final Sandbox SANDBOX = new Sandbox();
    private static Api api;

    @BeforeAll
    static void start() {
        api = RealParts.controlPlane(SANDBOX).api();
        Waits.retry(
                Duration.ofSeconds(30),
                () -> api.apply(KubeObject.of("v1", "ServiceAccount", "default", "default", obj())));
    }

    @AfterAll
    static void stop() {
        SANDBOX.close();
    }

    @Test
    void onItsOwnKinds() {
        JsonNode file = read("objects.yaml");
        agree(
                List.of(),
                Stream.of(
                                file.path("containers").valueStream().map(container -> pod(container, obj())),
                                file.path("pods").valueStream().map(spec -> pod(obj(), spec)),
                                file.path("objects").valueStream().map(Json::merge))
                        .flatMap(Function.identity())
                        .toList());
    }

    @Test
    void onSizes() {
        agree(
                List.of(),
                IntStream.of(0, 1)
                        .boxed()
                        .flatMap(over -> Stream.of(
                                obj(
                                        "kind",
                                        "ConfigMap",
                                        "data",
                                        obj("a", "é".repeat(1 << 18), "b", "x".repeat((1 << 19) + over))),
                                obj(
                                        "kind",
                                        "Secret",
                                        "stringData",
                                        obj("a", "x".repeat((1 << 20) - 1 + over)),
                                        "data",
                                        obj("b", "YQ==")),
                                obj(
                                        "kind",
                                        "ConfigMap",
                                        "metadata",
                                        obj("annotations", obj("a", "x".repeat((1 << 18) - 1 + over))))))
                        .map(object -> object.put("apiVersion", "v1"))
                        .toList());
    }

    @Test
    void onRandomCustomResources() {
        JsonNode file = read("widgets.yaml");
        var definition = new KubeObject(Json.merge(file.path("definition")));
        api.apply(definition);
        ObjectNode widget = obj("apiVersion", "example.com/v1", "kind", "Widget");
        api.apply(new KubeObject(Json.merge(widget, obj("metadata", obj("name", "served")))));
        var dice = new Dice(Long.getLong("seed", 1));
        agree(
                List.of(definition),
                Stream.generate(() -> {
                            ObjectNode spec = obj();
                            file.path("values").properties().stream()
                                    .filter(field -> dice.chance(0.12))
                                    .forEach(field -> spec.set(field.getKey(), dice.one(Json.items(field.getValue()))));
                            return Json.overlay(widget, obj("spec", spec));
                        })
                        .limit(Integer.getInteger("widgets", 300))
                        .toList());
    }

    private static JsonNode read(String name) {
        return Stacks.yaml(TextFiles.read(Path.of("src/test/resources/api-server", name), TextFiles.MEBIBYTE));
    }

    private static ObjectNode pod(JsonNode container, JsonNode spec) {
        ObjectNode plain = obj(
                "containers", arr(Json.merge(obj("name", "main", "image", "i:1"), container)),
                "volumes", arr(obj("name", "v", "emptyDir", obj())));
        return obj("apiVersion", "v1", "kind", "Pod", "spec", Json.merge(plain, spec));
    }

    private static void agree(List<KubeObject> present, List<ObjectNode> objects) {
        List<String> disagreements = new ArrayList<>();
        int refused = 0;
        for (ObjectNode json : objects) {
            var object = new KubeObject(Json.overlay(obj("metadata", obj("name", "a")), json));
            Optional<String> theirs = refusalOfServer(object);
            Optional<String> ours = refusalOfRules(
                    Stream.concat(present.stream(), Stream.of(object)).toList());
            refused += theirs.isPresent() ? 1 : 0;
            if (theirs.isPresent() != ours.isPresent()) {
                disagreements.add("\n%.400s\n  %.400s"
                        .formatted(
                                json,
                                theirs.or(() -> ours.map(message -> "only we say: " + message))
                                        .orElseThrow()));
            }
        }
        assertThat(disagreements).isEmpty();
        assertThat(refused).isBetween(objects.size() / 8, objects.size() * 7 / 8);
        System.out.println(objects.size() + " objects: " + refused + " refused by both, and no disagreement");
    }

    /** A dry run of a strict create, as kubectl sends it. */
    private static Optional<String> refusalOfServer(KubeObject object) {
        String path = (object.group().isEmpty() ? "/api/" : "/apis/") + object.apiVersion()
                + (object.namespace().isEmpty() ? "" : "/namespaces/" + object.namespace())
                + "/" + BuiltInKinds.plural(object.kind()) + "?dryRun=All&fieldValidation=Strict";
        try {
            return api.client().raw(path, "POST", object.json().toString()) == null
                    ? Optional.of("not served")
                    : Optional.empty();
        } catch (KubernetesClientException refused) {
            return Optional.of(
                    refused.getStatus() == null
                            ? refused.getMessage()
                            : refused.getStatus().getMessage());
        }
    }

    private static Optional<String> refusalOfRules(List<KubeObject> objects) {
        try {
            return Checks.of(objects).at(Level.MANDATORY).stream()
                    .filter(finding -> RULES.contains(finding.rule()))
                    .map(Finding::message)
                    .findFirst();
        } catch (BadInput unreadable) {
            return Optional.of(unreadable.getMessage());
        }
    }
}
