package dev.slurmstack.support;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.pulumi.Context;
import com.pulumi.Log;
import com.pulumi.deployment.internal.DeploymentImpl;
import com.pulumi.deployment.internal.DeploymentInternal;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceTransformation;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestOptions;
import com.pulumi.test.TestResult;
import com.pulumi.test.internal.PulumiTestInternal;
import dev.slurmstack.components.Stack;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.rehearsal.providers.StandInInstances;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A stand-in for an AWS account behind Pulumi's mocks. It denies whatever it has not been told. */
public final class MockAccount {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Map<String, List<SentResource>> DEPLOYED = new HashMap<>();

    private final JsonNode facts;
    private final Optional<List<SentResource>> deployed;

    /**
     * @param options by kind and name, as {@code NodeGroup/t-pool-a}
     * @param providers those through which AWS was asked
     */
    public record Run(
            String errors,
            List<String> warnings,
            List<SentResource> sent,
            Map<String, CustomResourceOptions> options,
            List<String> providers) {
        public List<String> aliases(String ref) {
            return Stream.ofNullable(options.get(ref))
                    .flatMap(given -> given.getAliases().stream())
                    .map(alias -> PulumiTest.extractValue(
                            PulumiTest.extractValue(alias).getName().orElseThrow()))
                    .toList();
        }
    }

    /**
     * @param facts `zones` with their types, `quotas` by code, and `reservations` by id
     * @param deployed the resources whose instances run; empty if they may not be listed
     */
    public MockAccount(JsonNode facts, Optional<List<SentResource>> deployed) {
        this.facts = facts;
        this.deployed = deployed;
    }

    /** What a stack registers, for an account in which it is deployed. */
    public static Optional<List<SentResource>> deployed(String stack) {
        return Optional.of(DEPLOYED.computeIfAbsent(stack, text -> Registered.of(Stacks.plan(text))));
    }

    public Run up(String stack) {
        return run(context -> Stack.of(Stacks.plan(stack)), Map.of());
    }

    public Run run(Consumer<Context> program, Map<String, String> config) {
        List<SentResource> sent = new CopyOnWriteArrayList<>();
        List<String> warnings = new CopyOnWriteArrayList<>();
        List<String> providers = new CopyOnWriteArrayList<>();
        Map<String, CustomResourceOptions> options = new ConcurrentHashMap<>();
        Mocks resources = Registered.mocks(resource -> {}, sent);
        Mocks mocks = new Mocks() {
            @Override
            public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
                return resources.newResourceAsync(args);
            }

            @Override
            public CompletableFuture<Map<String, Object>> callAsync(CallArgs call) {
                if (call.token.startsWith("aws:eks/getAddon")) {
                    return resources.callAsync(call);
                }
                providers.add(call.provider);
                return CompletableFuture.supplyAsync(() -> MAPPER.convertValue(
                        answer(call.token, MAPPER.valueToTree(call.args)),
                        new TypeReference<HashMap<String, Object>>() {}));
            }
        };
        ResourceTransformation record = args -> {
            if (args.options() instanceof CustomResourceOptions custom) {
                options.put(
                        args.resource().pulumiResourceType().replaceFirst(".*:", "") + "/"
                                + args.resource().pulumiResourceName(),
                        custom);
            }
            return Optional.empty();
        };
        try {
            PulumiTestInternal test = Registered.quietly(mocks)
                    .options(TestOptions.builder()
                            .projectName("project")
                            .resourceTransformations(List.of(record))
                            .build())
                    .config(config)
                    .build();
            TestResult result = test.runTest(context -> {
                listen(((DeploymentImpl) DeploymentInternal.getInstance()).getLog(), warnings);
                program.accept(context);
            });
            return new Run(String.join("\n", result.errors()), warnings, sent, options, providers);
        } finally {
            PulumiTest.cleanup();
        }
    }

    /** The SDK's test result keeps errors alone. */
    private static void listen(Log log, List<String> warnings) {
        try {
            Field field = Log.class.getDeclaredField("logger");
            field.setAccessible(true);
            Object logger = field.get(log);
            field.set(
                    log,
                    Proxy.newProxyInstance(
                            field.getType().getClassLoader(),
                            new Class<?>[] {field.getType()},
                            (proxy, method, arguments) -> {
                                if (method.getName().equals("warnAsync")) {
                                    warnings.add(String.valueOf(arguments[0]));
                                }
                                return method.invoke(logger, arguments);
                            }));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private JsonNode answer(String token, JsonNode args) {
        return switch (token) {
            case "aws:ec2/getInstances:getInstances" ->
                StandInInstances.answer(args, deployed.orElseThrow(MockAccount::denied));
            case "aws:ec2/getInstanceTypeOfferings:getInstanceTypeOfferings" ->
                obj(
                        "id", "stand-in",
                        "instanceTypes", told("zones", args.at("/filters/0/values/0")),
                        "locations", arr(),
                        "locationTypes", arr());
            case "aws:servicequotas/getServiceQuota:getServiceQuota" ->
                Json.merge(
                        args,
                        Stacks.yaml(
                                "{id: a, arn: a, adjustable: true, defaultValue: 0, globalQuota: false, quotaName: a, serviceName: a, usageMetrics: []}"),
                        obj("value", told("quotas", args.path("quotaCode"))));
            case "aws:cloudcontrol/getResource:getResource" ->
                Json.merge(
                        args,
                        obj(
                                "id",
                                "stand-in",
                                "properties",
                                told("reservations", args.path("identifier")).toString()));
            default -> throw denied();
        };
    }

    private JsonNode told(String kind, JsonNode key) {
        return Optional.ofNullable(facts.path(kind).get(key.asText())).orElseThrow(MockAccount::denied);
    }

    private static IllegalStateException denied() {
        return new IllegalStateException(
                "invocation of a lookup returned an error: 1 error occurred:\n\t* not authorized\n\n");
    }
}
