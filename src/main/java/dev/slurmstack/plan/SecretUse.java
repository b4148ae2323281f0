package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.JsonValue;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.SecretSpec;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One key of a Secret that a pod reads.
 *
 * @param value its text, or a mark for that; empty for a Secret that exists
 */
public record SecretUse(String name, String key, Optional<String> value) implements JsonValue {
    static final String DOCKER_CONFIG = ".dockerconfigjson";
    private static final SecureRandom RANDOM = new SecureRandom();

    public SecretUse(String name, String key) {
        this(name, key, Optional.empty());
    }

    public static SecretUse of(SecretSpec spec, Optional<String> inline, String ourName, String usualKey) {
        return new SecretUse(
                spec.existingSecret().orElse(ourName),
                spec.key().orElse(usualKey),
                inline.or(spec::value).or(() -> spec.fromConfig().map(SecretUse::fromConfig)));
    }

    static String fromConfig(String key) {
        return Late.of("a secret", Declarations.FROM_CONFIG + key);
    }

    /** Declares it with the user's value. The mark's name follows that, so that {@code diff} sees an edit. */
    public void declareGiven(Scope scope, String suffix, String namespace) {
        value.ifPresent(text -> declare(
                scope,
                suffix,
                namespace,
                Digests.sha256(text),
                List.of(text),
                known -> known.get(0).getBytes(StandardCharsets.UTF_8)));
    }

    /**
     * Declares it with random bytes. Each run draws new ones, and the engine uses only those of the first.
     *
     * @param hex letters and digits only, which every database and config file takes
     * @return what it holds, in base64. That comes from the Secret's output, so it is the value that was kept.
     */
    public String declareKept(Scope scope, String suffix, String namespace, int bytes, boolean hex) {
        Declared secret =
                declare(scope.with(Declared.Guard.KEEP_DATA), suffix, namespace, "random " + name, List.of(), none -> {
                    byte[] drawn = new byte[bytes];
                    RANDOM.nextBytes(drawn);
                    return hex ? HexFormat.of().formatHex(drawn).getBytes(StandardCharsets.US_ASCII) : drawn;
                });
        // In a preview, a field that the server fills in may be absent.
        return scope.secret(
                "kept " + name,
                List.of(secret.output("data " + key)),
                known -> known.get(0).isEmpty() ? Unknown.VALUE : known.get(0));
    }

    private Declared declare(
            Scope scope,
            String suffix,
            String namespace,
            String mark,
            List<String> from,
            Function<List<String>, byte[]> content) {
        return scope.object(
                suffix,
                KubeObject.of(
                        namespace,
                        name,
                        new SecretBuilder()
                                .withType(key.equals(DOCKER_CONFIG) ? "kubernetes.io/dockerconfigjson" : "Opaque")
                                .addToData(
                                        key,
                                        scope.secret(mark, from, content.andThen(Base64.getEncoder()::encodeToString)))
                                .build()));
    }

    /** A stand-in for a Secret that exists. */
    public Optional<KubeObject> assumed(String namespace) {
        return Optional.of(KubeObject.of(
                        namespace,
                        name,
                        new SecretBuilder().addToStringData(key, "stand-in").build()))
                .filter(secret -> value.isEmpty());
    }

    @Override
    public ObjectNode toJson() {
        return obj("name", name, "key", key);
    }

    @Override
    public String toString() {
        return name + "/" + key;
    }
}
