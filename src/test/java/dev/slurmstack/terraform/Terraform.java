package dev.slurmstack.terraform;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The provider that pulumi-aws wraps, run by OpenTofu: its schema and its validators. Here it is never configured. */
final class Terraform {
    static final String PROVIDER = "registry.terraform.io/hashicorp/aws";
    private static final String VERSION = "5.100.0";
    static final ObjectNode HEADER = obj("terraform", obj("required_providers", obj("aws", obj("source", PROVIDER))));

    private final Path prefix = RealParts.TOOLS.cache().resolve("tools/terraform-provider-aws-" + VERSION);
    private final Path folder;
    private final JsonNode schemas;

    Terraform(Path folder) throws IOException {
        this.folder = folder;
        RealParts.TOOLS.install(
                prefix, List.of("terraform-provider-aws=" + VERSION, "opentofu=1.11.5"), System.err::println);
        TextFiles.write(folder.resolve("main.tf.json"), HEADER.toString());
        Exec.Result init = tofu("init", "-plugin-dir=" + prefix.resolve("plugins"));
        assertThat(init.status()).as(init.output()).isZero();
        schemas = new ObjectMapper()
                .readTree(tofu("providers", "schema", "-json").out())
                .path("provider_schemas")
                .path(PROVIDER)
                .path("resource_schemas");
    }

    Path tofuProgram() {
        return prefix.resolve("bin/tofu");
    }

    Path providerProgram() {
        Path platform = Folders.list(prefix.resolve("plugins/" + PROVIDER + "/" + VERSION))
                .get(0);
        return platform.resolve("terraform-provider-aws_v" + VERSION);
    }

    JsonNode schemaOf(String type) {
        return schemas.path(type).path("block");
    }

    private Exec.Result tofu(String... arguments) {
        return Exec.of(tofuProgram(), arguments)
                .in(folder)
                .withOnly(Map.of("HOME", folder.toString(), "CHECKPOINT_DISABLE", "1"))
                .within(Duration.ofMinutes(5))
                .run();
    }

    /** Each error and warning. */
    List<String> validate(List<SentResource> resources) {
        ObjectNode blocks = obj();
        resources.stream()
                .filter(resource -> resource.type().startsWith("aws:"))
                .forEach(resource -> {
                    String type = typeOf(resource.type());
                    JsonNode schema = schemaOf(type);
                    // Pulumi makes up a name where the provider needs one.
                    JsonNode named = Json.merge(
                            obj(
                                    "name",
                                    Json.when(
                                            schema.at("/attributes/name/required")
                                                    .asBoolean(),
                                            resource.name())),
                            resource.inputs());
                    blocks.withObjectProperty(type)
                            .set(resource.name().replaceAll("[^\\w-]", "_"), block(named, schema));
                });
        assertThat(blocks).isNotEmpty();
        TextFiles.write(
                folder.resolve("main.tf.json"),
                Json.merge(HEADER, obj("resource", blocks)).toPrettyString());
        Exec.Result result = tofu("validate", "-json");
        JsonNode verdict = Stacks.yaml(result.out());
        List<String> said = Json.list(
                verdict.path("diagnostics"),
                one -> one.path("address").asText() + ": " + one.path("summary").asText() + " "
                        + one.path("detail").asText());
        assertThat(verdict.path("valid").asBoolean() || !said.isEmpty())
                .as(result.output())
                .isTrue();
        return said;
    }

    String typeOf(String token) {
        String module = token.split("[:/]")[1].replace("rds", "db");
        String name = snake(token.replaceFirst(".*/(\\w+):.*", "$1"));
        return Stream.of("aws_" + module + "_" + name, "aws_" + name)
                .filter(schemas::has)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no Terraform type for " + token));
    }

    static String snake(String name) {
        return name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    }

    /** Pulumi makes the names of lists plural. An input with no counterpart stays in, and is refused. */
    static ObjectNode block(JsonNode inputs, JsonNode schema) {
        ObjectNode block = obj();
        inputs.properties().forEach(input -> {
            String plain = snake(input.getKey());
            String name = Stream.of(plain, plain.replaceFirst("s$", ""))
                    .filter(key -> schema.path("attributes").has(key)
                            || schema.path("block_types").has(key))
                    .findFirst()
                    .orElse(plain);
            JsonNode nested = schema.path("block_types").path(name).path("block");
            JsonNode fields = schema.path("attributes").path(name).at("/type/1/1");
            List<JsonNode> items =
                    input.getValue().isArray() ? Json.items(input.getValue()) : List.of(input.getValue());
            if (nested.isObject()) {
                block.putArray(name)
                        .addAll(items.stream().map(item -> block(item, nested)).toList());
            } else if (fields.isObject()) {
                block.putArray(name)
                        .addAll(items.stream().map(item -> object(item, fields)).toList());
            } else if (schema.path("attributes")
                    .path(name)
                    .at("/type/0")
                    .asText()
                    .equals("list")) {
                // Pulumi takes a list of at most one item as that item.
                block.putArray(name).addAll(items);
            } else {
                block.set(name, input.getValue());
            }
        });
        return block;
    }

    /** In JSON, an object that is an attribute must list all its fields. */
    private static ObjectNode object(JsonNode inputs, JsonNode fields) {
        ObjectNode object = obj();
        fields.fieldNames().forEachRemaining(object::putNull);
        inputs.properties().forEach(input -> object.set(snake(input.getKey()), input.getValue()));
        return object;
    }
}
