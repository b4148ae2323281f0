package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.JsonValue;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.SecretSpec;
import java.util.Optional;

/**
 * One key of a Secret that a Slurm pod reads.
 *
 * @param source where we get its value; empty for a Secret that exists
 */
record SecretUse(String name, String key, Optional<Part.Source> source) implements JsonValue {
    static SecretUse of(SecretSpec spec, Optional<String> inline, String ourName, String usualKey) {
        Optional<Part.Source> source = inline.<Part.Source>map(Part.Inline::new)
                .or(() -> spec.fromConfig().map(Part.FromConfig::new));
        return new SecretUse(spec.existingSecret().orElse(ourName), spec.key().orElse(usualKey), source);
    }

    Optional<Part> part(String partName, String namespace) {
        return source.map(from -> new Part.GivenSecret(partName, namespace, name, key, from));
    }

    /** A stand-in for a Secret that exists. */
    Optional<KubeObject> declared(String namespace) {
        return source.isPresent()
                ? Optional.empty()
                : Optional.of(KubeObject.of("v1", "Secret", namespace, name, obj("stringData", obj(key, "stand-in"))));
    }

    @Override
    public ObjectNode toJson() {
        return obj("name", name, "key", key);
    }
}
