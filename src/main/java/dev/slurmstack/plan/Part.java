package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.charts.Release;
import dev.slurmstack.kube.KubeObject;

/** One Kubernetes resource of a component. Its name follows the component's in Pulumi's state, so it never changes. */
public sealed interface Part {
    String name();

    record Manifest(String name, KubeObject object) implements Part {}

    record Install(String name, Release release) implements Part {}

    /** A Secret that is filled with random bytes once, and keeps them through every later update. */
    record KeptSecret(String name, String namespace, String secretName, String key, int bytes) implements Part {
        /** The Secret with the given text, already in base64, in place of its own. */
        public KubeObject holding(String data) {
            return KubeObject.of("v1", "Secret", namespace, secretName, obj("type", "Opaque", "data", obj(key, data)));
        }
    }
}
