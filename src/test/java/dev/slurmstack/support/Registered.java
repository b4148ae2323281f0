package dev.slurmstack.support;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.Context;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.internal.PulumiTestInternal;
import dev.slurmstack.components.Stack;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.Json;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.SentResource;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;

/** What a program really registers, as Pulumi's own test mocks see it. */
public final class Registered {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Registered() {}

    public static List<SentResource> of(Plan plan) {
        return by(context -> new Stack(
                plan.name(),
                plan,
                plan.configSecrets().stream().collect(toMap(key -> key, key -> Output.ofSecret("stand-in"))),
                ComponentResourceOptions.Empty));
    }

    public static List<SentResource> by(Consumer<Context> program) {
        return by(program, resource -> {});
    }

    /** @param seen gets each resource as the mocks do, with its provider */
    public static List<SentResource> by(Consumer<Context> program, Consumer<Mocks.ResourceArgs> seen) {
        List<SentResource> resources = new CopyOnWriteArrayList<>();
        try {
            quietly(mocks(seen, resources)).build().runTest(program).throwOnError();
        } finally {
            PulumiTest.cleanup();
        }
        return resources.stream()
                .sorted(Comparator.comparing(SentResource::urn))
                .toList();
    }

    private static ObjectNode computed(String type, String id) {
        if (!type.startsWith("aws:")) {
            return obj();
        }
        return Json.merge(
                obj(
                        "arn",
                        "arn:aws:iam::111122223333:role/" + id,
                        "name",
                        id,
                        "latestVersion",
                        1,
                        "uniqueId",
                        "STANDIN",
                        "dnsName",
                        id + ".example.com",
                        "mountName",
                        "mount",
                        "address",
                        id + ".example.com"),
                Json.when(
                        type.equals(SentResource.NODE_GROUP),
                        obj("resources", arr(obj("autoscalingGroups", arr(obj("name", "eks-" + id)))))),
                Json.when(
                        type.equals(SentResource.CLUSTER),
                        obj(
                                "endpoint",
                                "https://127.0.0.1",
                                "certificateAuthority",
                                obj("data", "Y2E="),
                                "vpcConfig",
                                obj("clusterSecurityGroupId", "sg-cluster"))));
    }

    public static List<SentResource> ofType(List<SentResource> resources, String kind) {
        return resources.stream()
                .filter(resource -> resource.type().endsWith(":" + kind))
                .toList();
    }

    public static JsonNode inputs(List<SentResource> resources, String ref) {
        return resources.stream()
                .filter(resource ->
                        resource.ref().equals(ref) && !resource.type().startsWith("slurmstack:"))
                .findFirst()
                .orElseThrow()
                .inputs();
    }

    /** Each URN, from its first type on. */
    public static List<String> urns(Consumer<Context> program) {
        try {
            return quietly(mocks(resource -> {}, new CopyOnWriteArrayList<>()))
                    .build()
                    .runTest(program)
                    .throwOnError()
                    .resources()
                    .stream()
                    .map(resource -> PulumiTest.extractValue(resource.urn()).replaceFirst(".*?::.*?::", ""))
                    .sorted()
                    .toList();
        } finally {
            PulumiTest.cleanup();
        }
    }

    /** Each run on EKS would warn that AWS could not be asked. */
    public static PulumiTestInternal.Builder quietly(Mocks mocks) {
        return PulumiTestInternal.builder().mocks(mocks).standardLogger(PulumiTestInternal.logger(Level.OFF));
    }

    static Mocks mocks(Consumer<Mocks.ResourceArgs> seen, List<SentResource> resources) {
        return mocks(
                seen, resources, call -> CompletableFuture.completedFuture(Map.of("version", "v1.0.0-eksbuild.1")));
    }

    /** @param addons answers the questions about add-ons */
    public static Mocks mocks(
            Consumer<Mocks.ResourceArgs> seen,
            List<SentResource> resources,
            Function<Mocks.CallArgs, CompletableFuture<Map<String, Object>>> addons) {
        Mocks creating = resource -> {
            seen.accept(resource);
            String kind = resource.type.replaceAll(".*:", "");
            String id =
                    Map.of("LaunchTemplate", "lt", "SecurityGroup", "sg", "FileSystem", "fs", "LustreFileSystem", "fs")
                                    .getOrDefault(kind, kind.toLowerCase(Locale.ROOT))
                            + "-" + Digests.sha256(resource.name).substring(0, 8);
            ObjectNode inputs = dev.slurmstack.wire.Properties.toJson(
                    dev.slurmstack.wire.Properties.toStruct(MAPPER.valueToTree(resource.inputs)));
            resources.add(new SentResource(
                    "::slurmstack:index:Test$" + resource.type + "::" + resource.name,
                    resource.type,
                    resource.name,
                    id,
                    inputs,
                    Map.of()));
            return CompletableFuture.completedFuture(Mocks.ResourceResult.of(
                    Optional.of(id), MAPPER.convertValue(Json.merge(computed(resource.type, id), inputs), Map.class)));
        };
        return new Mocks() {
            @Override
            public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs resource) {
                return creating.newResourceAsync(resource);
            }

            @Override
            public CompletableFuture<Map<String, Object>> callAsync(CallArgs call) {
                return call.token.startsWith("aws:eks/getAddon") ? addons.apply(call) : creating.callAsync(call);
            }
        };
    }
}
