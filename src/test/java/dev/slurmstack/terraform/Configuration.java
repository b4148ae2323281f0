package dev.slurmstack.terraform;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.terraform.MotoGap.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A stack's AWS resources as a Terraform configuration, in which each mark is a reference. */
final class Configuration {
    /** The output that gives each resource's inputs by its type and name, with the references resolved. */
    static final String SENT = "sent";

    /** The type that holds the inputs of what moto cannot create. */
    static final String STAND_IN = "terraform_data";

    private static final String CLUSTER_GROUP = "stand-in-for-the-clusters-own";

    private final Terraform terraform;
    private final Declarations all;
    private final Optional<EksSpec.Vpc> theirVpc;
    private final Map<String, Set<String>> needs = new HashMap<>();

    Configuration(Terraform terraform, Plan plan) {
        this.terraform = terraform;
        all = plan.declarations();
        theirVpc = plan.spec().eks().flatMap(EksSpec::vpc);
    }

    /** With every gap excused. */
    ObjectNode json() {
        return json(true);
    }

    /** A plan of it shows the inputs that moto reads back differently. */
    ObjectNode withNoInputExcused() {
        return json(false);
    }

    /** Beside each stand-in is the real resource, on which nothing depends. */
    ObjectNode withWhatMotoLacks() {
        ObjectNode json = json();
        resources()
                .filter(this::isStandIn)
                .forEach(resource -> add(json, type(resource), name(resource), inputs(resource)));
        return json;
    }

    private ObjectNode json(boolean excused) {
        JsonNode provider = all.stream()
                .filter(resource -> resource.type().equals(Declared.PROVIDER + "aws"))
                .findFirst()
                .orElseThrow()
                .inputs();
        ObjectNode settings = obj(
                "region",
                provider.path("region"),
                "default_tags",
                provider.path("defaultTags"),
                "skip_metadata_api_check",
                true,
                // moto answers what it lacks with a 500, which the provider would try again for an hour.
                "max_retries",
                1);
        ObjectNode json = Json.merge(Terraform.HEADER, obj("provider", obj("aws", settings)));
        ObjectNode sent = obj();
        resources().forEach(resource -> {
            String type = type(resource);
            ObjectNode inputs = inputs(resource);
            sent.withObjectProperty(type).set(name(resource), inputs);
            ObjectNode order = obj("depends_on", needs(resource));
            if (isStandIn(resource)) {
                ObjectNode held = Json.merge(inputs, madeUpOutputs(resource));
                add(
                        json,
                        STAND_IN,
                        standInName(resource),
                        Json.merge(order, obj("input", held, "triggers_replace", type)));
            } else {
                List<String> ignored = Stream.concat(
                                ignoredByUs(resource),
                                MotoGap.of(Kind.INPUT, type)
                                        .filter(gap -> excused)
                                        .map(MotoGap::detail))
                        .distinct()
                        .toList();
                add(
                        json,
                        type,
                        name(resource),
                        Json.merge(inputs, order, obj("lifecycle", obj("ignore_changes", ignored))));
            }
            if (type.equals(MotoGap.CLUSTER_GROUP.type())) {
                addClusterGroup(json, resource, inputs);
            }
        });
        json.set("output", obj(SENT, obj("value", sent)));
        return theirVpc.map(vpc -> TheirNetwork.addTo(json, vpc)).orElse(json);
    }

    private void addClusterGroup(ObjectNode json, Declared cluster, JsonNode inputs) {
        json.set("data", obj("aws_subnet", obj(CLUSTER_GROUP, obj("id", inputs.at("/vpc_config/0/subnet_ids/0")))));
        add(
                json,
                "aws_security_group",
                CLUSTER_GROUP,
                obj(
                        "vpc_id",
                        "${data.aws_subnet." + CLUSTER_GROUP + ".vpc_id}",
                        "depends_on",
                        List.of(address(cluster))));
    }

    private static void add(ObjectNode json, String type, String name, JsonNode body) {
        if (json.withObjectProperty("resource").withObjectProperty(type).putIfAbsent(name, body) != null) {
            throw new AssertionError("Two resources would be " + type + "." + name);
        }
    }

    private Stream<Declared> resources() {
        return all.stream().filter(Configuration::isAws);
    }

    private static boolean isAws(Declared resource) {
        return resource.type().startsWith("aws:");
    }

    private boolean isStandIn(Declared resource) {
        return MotoGap.of(Kind.RESOURCE, type(resource)).findAny().isPresent();
    }

    private String type(Declared resource) {
        return terraform.typeOf(resource.type());
    }

    private static String name(Declared resource) {
        return resource.name().replaceAll("[^\\w-]", "_");
    }

    private String standInName(Declared resource) {
        return type(resource) + "-" + name(resource);
    }

    private String address(Declared resource) {
        return isStandIn(resource) ? STAND_IN + "." + standInName(resource) : type(resource) + "." + name(resource);
    }

    private static String digest(Declared resource, int length) {
        return Digests.sha256(resource.key()).substring(0, length);
    }

    /** Those that other resources use. A reference to any other fails the plan. */
    private static ObjectNode madeUpOutputs(Declared resource) {
        String id = (resource.kind().endsWith("FileSystem") ? "fs-" : "stand-in-") + digest(resource, 17);
        return obj("id", id, "arn", "arn:aws:stand-in:us-east-1:123456789012:" + id);
    }

    private ObjectNode inputs(Declared resource) {
        JsonNode schema = terraform.schemaOf(type(resource));
        ObjectNode block = Terraform.block(resource.inputs(), schema);
        // Pulumi names what has no name, with seven random digits at the end.
        Stream.of("name", "identifier")
                .filter(key -> Stream.of("required", "optional")
                        .anyMatch(how ->
                                schema.at("/attributes/" + key + "/" + how).asBoolean()))
                .filter(key -> !block.has(key) && !block.has(key + "_prefix"))
                .forEach(key -> block.put(key, resource.name() + "-" + digest(resource, 7)));
        return (ObjectNode) Json.mapTexts(
                block, text -> Late.replace(text.replace("${", "$${").replace("%{", "%%{"), this::reference));
    }

    private String reference(String mark) {
        String[] parts = mark.split(Declared.OUTPUT, -1);
        if (parts.length == 1) {
            // The program would ask AWS for an add-on's version.
            return mark.startsWith("version of ") ? "v1.0.0-eksbuild.1" : "stand-in-for-a-secret";
        } else if (parts[1].isEmpty()) {
            // It only orders the two, which depends_on does.
            return "";
        }
        Declared target = all.resources().get(parts[0]);
        String path = path(parts[1]);
        if (type(target).equals(MotoGap.CLUSTER_GROUP.type()) && path.equals(MotoGap.CLUSTER_GROUP.detail())) {
            return "${aws_security_group." + CLUSTER_GROUP + ".id}";
        }
        return "${" + address(target) + (isStandIn(target) ? ".output." : ".") + path + "}";
    }

    /** Where Pulumi has one nested object, the provider has a list of one. */
    private static String path(String steps) {
        return Terraform.snake(steps).replaceAll(" (\\d+) ", "[$1].").replace(" ", "[0].");
    }

    private static Stream<String> ignoredByUs(Declared resource) {
        return resource.options().stream()
                .flatMap(option -> option instanceof Declared.Ignore ignore
                        ? Stream.of(path(ignore.input().replace('.', ' ')))
                        : Stream.empty());
    }

    /** The AWS resources that the engine would make first, also by way of components and Kubernetes objects. */
    private Set<String> needs(Declared resource) {
        if (!needs.containsKey(resource.key())) {
            Set<String> found = new TreeSet<>();
            Stream.concat(
                            Stream.of(resource.inputs().toString()),
                            resource.options().stream()
                                    .flatMap(option -> option instanceof Declared.After after
                                            ? Stream.of(after.text())
                                            : Stream.empty()))
                    .flatMap(text -> all.dependencies(text).stream())
                    .map(all.resources()::get)
                    .flatMap(this::withChildren)
                    .forEach(needed -> found.addAll(isAws(needed) ? Set.of(address(needed)) : needs(needed)));
            Optional.ofNullable(all.resources().get(resource.parent()))
                    .map(this::needs)
                    .ifPresent(found::addAll);
            needs.put(resource.key(), found);
        }
        return needs.get(resource.key());
    }

    private Stream<Declared> withChildren(Declared resource) {
        return Stream.concat(
                Stream.of(resource),
                all.stream()
                        .filter(child -> child.parent().equals(resource.key()))
                        .flatMap(this::withChildren));
    }
}
