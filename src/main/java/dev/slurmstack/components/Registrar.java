package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.JsonParser;
import com.pulumi.core.Alias;
import com.pulumi.core.Output;
import com.pulumi.core.internal.Internal;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.CustomTimeouts;
import com.pulumi.resources.ProviderResource;
import com.pulumi.resources.ResourceArgs;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.SdkTypes;
import dev.slurmstack.placing.PostRenderer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Registers a component's declarations with the engine. Nothing else here makes a resource. */
final class Registrar {
    private static final Duration OBJECT_TIMEOUT = Duration.ofMinutes(35);
    private static final Map<String, String> VERSIONS =
            Map.of("aws", Pins.AWS_PROVIDER, "kubernetes", Pins.KUBERNETES_PROVIDER);

    final Declarations all = new Declarations();
    final Map<String, ProviderResource> providers = new HashMap<>();
    private final Map<String, com.pulumi.resources.Resource> resources = new HashMap<>();
    final Marks marks = new Marks(all, resources, new HashMap<>());
    private final Component root;

    /** What our own AWS provider would have put on every resource, where the caller's takes its place. */
    private final ObjectNode tags = obj();

    /** Set on each child, because neither the SDK nor an older engine hands it down. Unset, a parent's holds. */
    private final Optional<Boolean> protect;

    /** Empty until the first resource that is more than an entry in Pulumi's state. */
    private Optional<SupplyGuard> guard = Optional.empty();

    /** @param options the component's own, whose providers come before its cluster's */
    Registrar(Component root, ComponentResourceOptions options) {
        Noise.mend();
        protect = options.getProtect();
        List<ProviderResource> direct = options.getProviders();
        this.root = root;
        for (Component part : root.composition.parts()) {
            all.exports().putAll(part.registrar.all.exports());
            all.secrets().putAll(part.registrar.all.secrets());
            providers.putAll(part.registrar.providers);
            resources.putAll(part.registrar.resources);
            marks.known().putAll(part.registrar.marks.known());
            tags.setAll(part.registrar.tags);
        }
        marks.known().putAll(root.composition.outputs());
        // The entry points that take a plan have always used their own providers, and those are in users' state.
        if (!root.composition.keys().isEmpty()) {
            direct.forEach(provider -> providers.put(Internal.from(provider).getPackage(), provider));
            direct.forEach(provider -> CallersProvider.adopt(root, provider, tags));
        }
    }

    void registerAll() {
        // A secret that is missing stops the program before anything is made.
        all.configKeys().forEach(key -> marks.value(Declarations.FROM_CONFIG + key));
        all.stream().forEach(resource -> {
            resources.put(resource.key(), register(resource));
            resource.fixed().ifPresent(fixed -> new FixedGuard(marks, resource, fixed).watch());
        });
        all.stream()
                .map(resource -> resources.get(resource.key()))
                .filter(Component.class::isInstance)
                .forEach(child -> ((Component) child).finish());
        root.finish();
    }

    /** Its own resources, and those of the parts that it was given. */
    List<com.pulumi.resources.Resource> made() {
        return resources.values().stream()
                .filter(CustomResource.class::isInstance)
                .toList();
    }

    Output<String> output(String export) {
        return marks.text(all.exports().get(export));
    }

    /** The exports whose names start so, by the rest of their names. */
    SortedMap<String, Output<String>> outputs(String prefix) {
        SortedMap<String, Output<String>> found = new TreeMap<>();
        all.exports().keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .forEach(name -> found.put(name.substring(prefix.length()), output(name)));
        return found;
    }

    Output<Map<String, String>> asOne(String prefix) {
        return Output.all(outputs(prefix).entrySet().stream()
                        .map(entry -> entry.getValue().applyValue(value -> Map.entry(entry.getKey(), value)))
                        .toList())
                .applyValue(entries ->
                        new TreeMap<>(entries.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue))));
    }

    Output<String> text(String text) {
        return marks.text(text);
    }

    <T> T child(Class<T> type) {
        return resources.values().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    private com.pulumi.resources.Resource register(Declared resource) {
        var parent = resources.getOrDefault(resource.parent(), root);
        var after = resource.options().stream()
                .flatMap(option ->
                        option instanceof Declared.After wait ? all.dependencies(wait.text()).stream() : Stream.empty())
                .map(resources::get)
                .toList();
        if (resource.type().startsWith(Declared.COMPONENT)) {
            return component(
                    resource,
                    ComponentResourceOptions.builder()
                            .protect(protect.orElse(null))
                            .parent(parent)
                            .dependsOn(after)
                            .build());
        }
        if (guard.isEmpty() && !resource.type().startsWith(Declared.PROVIDER)) {
            guard = Optional.of(SupplyGuard.passed(all, new AccountLookups(providers.get("aws"), marks)));
        }
        CustomResourceOptions.Builder options = options(resource).parent(parent).dependsOn(after);
        if (resource.type().startsWith(Declared.PROVIDER)) {
            ProviderResource provider = new CallersProvider(root, resource)
                    .chosen(providers.get(resource.kind()), tags)
                    .orElseGet(() -> (ProviderResource) create(
                            resource,
                            options.version(VERSIONS.get(resource.kind())).build()));
            providers.put(resource.kind(), provider);
            return provider;
        }
        if (resource.kind().equals("Addon")) {
            new AddonLookup(marks, providers.get("aws")).answer(resource);
        }
        return create(
                resource,
                options.provider(providers.get(resource.type().split(":")[0])).build());
    }

    /** Those that a stack hands out have classes of their own. */
    private Component component(Declared resource, ComponentResourceOptions options) {
        return switch (resource.kind()) {
            case "EksCluster" -> new EksCluster(resource, root, options);
            case "ExistingCluster" -> new ExistingCluster(resource, root, options);
            case "Slurm" -> new Slurm(resource, root, options);
            case "Readiness" -> new Readiness(resource, root, options);
            default -> new Component(resource, root, options);
        };
    }

    private CustomResourceOptions.Builder options(Declared resource) {
        CustomResourceOptions.Builder options = CustomResourceOptions.builder().protect(protect.orElse(null));
        if (resource.type().equals(Declared.SECRET)) {
            options.additionalSecretOutputs("data");
        }
        if (resource.kind().equals("Job")) {
            // It is replaced whenever it must run again, which the protection of a parent would forbid.
            options.protect(false);
        }
        Optional<Duration> timeout = resource.object().map(object -> OBJECT_TIMEOUT);
        List<String> ignoredInputs = new ArrayList<>();
        for (Declared.Option option :
                guard.map(asked -> asked.options(resource)).orElse(resource.options())) {
            if (option == Declared.Guard.PROTECT) {
                options.protect(true);
            } else if (option == Declared.Guard.RETAIN) {
                options.retainOnDelete(true);
            } else if (option == Declared.Guard.KEEP_DATA) {
                ignoredInputs.add("data");
            } else if (option instanceof Declared.Ignore ignored) {
                ignoredInputs.add(ignored.input());
            } else if (option instanceof Declared.Fixed fixed) {
                ignoredInputs.add(fixed.input());
            } else if (option instanceof Declared.Replace replace) {
                options.deleteBeforeReplace(replace.deleteFirst()).replaceOnChanges(replace.inputs());
            } else if (option instanceof Declared.Formerly former) {
                options.aliases(Alias.builder().name(former.name()).build());
            } else if (option instanceof Declared.Timeout given) {
                timeout = Optional.of(given.limit());
            }
        }
        timeout.ifPresent(limit -> options.customTimeouts(
                CustomTimeouts.builder().create(limit).update(limit).build()));
        return options.ignoreChanges(ignoredInputs);
    }

    private com.pulumi.resources.Resource create(Declared resource, CustomResourceOptions options) {
        try {
            String sdk = SdkTypes.classOf(resource.type());
            boolean custom = resource.object()
                    .filter(object ->
                            object.group().contains(".") && !object.group().endsWith(".k8s.io"))
                    .isPresent();
            Class<?> argsClass = custom ? ObjectResource.CustomArgs.class : Class.forName(sdk + "Args");
            ObjectNode inputs = resource.inputs();
            if (!tags.isEmpty() && SdkTypes.fieldsOf(argsClass).containsKey("tags")) {
                inputs = Json.merge(obj("tags", tags), inputs);
            }
            Optional<Chart> chart = resource.release()
                    .map(Release::chart)
                    .map(ChartDirectory.fromEnvironment()::resolve)
                    .filter(Chart::isLocal);
            if (chart.isPresent()) {
                inputs = Json.merge(inputs)
                        .put("chart", chart.get().reference())
                        .remove(List.of("version", "repositoryOpts"));
            }
            resource.release().ifPresent(release -> PostRenderer.install(release.postRender(), Path.of("")));
            JsonNode secret = resource.type().equals(Declared.SECRET) ? inputs.path("data") : obj();
            ResourceArgs args = SdkTypes.arguments(argsClass, Json.sorted(inputs), value -> {
                Object plain = plain(value, marks::leaf);
                Output<?> output = plain instanceof Output<?> late ? late : Output.of(plain);
                return value == secret ? output.asSecret() : output;
            });
            if (resource.fixed().isPresent()) {
                return new ObjectResource.WithSpec(resource.type(), resource.name(), args, options);
            }
            return resource.object().isPresent()
                    ? new ObjectResource(resource.type(), resource.name(), args, options)
                    : (CustomResource) Class.forName(sdk)
                            .getConstructor(String.class, argsClass, CustomResourceOptions.class)
                            .newInstance(resource.name(), args, options);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(resource.key(), e);
        }
    }

    /** JSON as the maps and lists that the SDK takes. Only a leaf that is late is unknown, so the policies see the rest. */
    static Object plain(JsonNode node, Function<String, Object> leaf) {
        if (node.isObject() && node.valueStream().anyMatch(JsonNode::isNull)) {
            // The SDK drops the nulls of a map, and keeps those of Gson's tree.
            List<String> names = Late.namesIn(node.toString());
            List<Output<JsonNode>> late = names.stream()
                    .map(name -> ((Output<?>) leaf.apply(Late.of("", name))).applyValue(Arguments::tree))
                    .toList();
            return Output.all(late)
                    .applyValue(values ->
                            JsonParser.parseString(Late.filled(node, name -> values.get(names.indexOf(name)))
                                    .toString()));
        } else if (node.isObject()) {
            Map<String, Object> map = new LinkedHashMap<>();
            node.forEachEntry((key, value) -> map.put(key, plain(value, leaf)));
            return map;
        } else if (node.isArray()) {
            return node.valueStream()
                    .map(item -> item.isNull() ? null : plain(item, leaf))
                    .toList();
        } else if (node.isNumber()) {
            // The SDK refuses a Long, and the engine has only doubles anyway.
            return node.isInt() ? (Object) node.intValue() : (Object) node.doubleValue();
        }
        return node.isBoolean() ? node.booleanValue() : leaf.apply(node.asText());
    }
}
