package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.core.internal.Internal;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.CustomResource;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The values that take the place of marks: the caller's outputs, secrets, and the outputs of resources. */
record Marks(Declarations all, Map<String, com.pulumi.resources.Resource> resources, Map<String, Output<?>> known) {
    Output<String> text(String text) {
        List<String> names = Late.namesIn(text);
        return Output.all(names.stream()
                        .map(name -> value(name).applyValue(String::valueOf))
                        .toList())
                .applyValue(values -> Late.replace(text, name -> values.get(names.indexOf(name))));
    }

    /** A text, or an output where it has marks. */
    Object leaf(String text) {
        return Late.in(text) ? Late.whole(text).<Object>map(this::value).orElseGet(() -> text(text)) : text;
    }

    /** Worked out once, so that a random secret has one value. */
    Output<?> value(String name) {
        if (!known.containsKey(name)) {
            known.put(name, find(name));
        }
        return known.get(name);
    }

    private Output<?> find(String name) {
        Declarations.Computed secret = all.secrets().get(name);
        if (secret != null) {
            return Output.all(secret.from().stream().map(this::text).toList())
                    .applyValue(secret.function())
                    .asSecret();
        } else if (name.startsWith(Declarations.DIGEST_OF)) {
            Output<?> given = value(name.substring(Declarations.DIGEST_OF.length()));
            return Output.of(Internal.of(given).isSecret())
                    .apply(hidden -> hidden
                            ? Output.of("secret")
                            : given.applyValue(plain -> Json.digest(Arguments.tree(plain))));
        } else if (name.startsWith(Declarations.FROM_CONFIG)) {
            String key = name.substring(Declarations.FROM_CONFIG.length());
            var program = com.pulumi.deployment.Deployment.getInstance();
            return Output.ofSecret(new com.pulumi.Config(program.getConfig(), program.getProjectName())
                    .get(key)
                    .orElseThrow(() -> new RunException(
                            "The stack needs the secret " + key + ". Run: pulumi config set --secret " + key)));
        }
        String[] parts = name.split(Declared.OUTPUT, -1);
        var resource = (CustomResource) resources.get(parts[0]);
        return parts[1].isEmpty() ? resource.id().applyValue(id -> "") : follow(resource, List.of(parts[1].split(" ")));
    }

    /** By the getters of the SDK's own classes. What is absent is an empty text. */
    private static Output<String> follow(Object from, List<String> path) {
        if (from instanceof Output<?> output) {
            return output.apply(value -> follow(value, path));
        } else if (from instanceof Optional<?> optional) {
            return follow(optional.orElse(null), path);
        } else if (from == null || path.isEmpty()) {
            return Output.of(Objects.toString(from, ""));
        } else if (from instanceof List<?> items) {
            return follow(items.stream().skip(Integer.parseInt(path.get(0))).findFirst(), path.subList(1, path.size()));
        }
        try {
            Object next = from instanceof Map<?, ?> map
                    ? map.get(path.get(0))
                    : from.getClass().getMethod(path.get(0)).invoke(from);
            return follow(next, path.subList(1, path.size()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
