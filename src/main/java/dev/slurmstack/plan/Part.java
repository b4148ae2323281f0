package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.charts.Release;
import dev.slurmstack.kube.KubeObject;

/** One Kubernetes resource of a component. Its name follows the component's in Pulumi's state, so it never changes. */
public sealed interface Part {
    String name();

    record Manifest(String name, KubeObject object) implements Part {}

    /** @param createNamespace whether Helm makes the namespace if it is missing; it never deletes one */
    record Install(String name, Release release, boolean createNamespace) implements Part {}

    /** A Secret with one key. */
    sealed interface Secret extends Part {
        /** The key of a pull secret. */
        String DOCKER_CONFIG = ".dockerconfigjson";

        String namespace();

        String secretName();

        String key();

        default String type() {
            return key().equals(DOCKER_CONFIG) ? "kubernetes.io/dockerconfigjson" : "Opaque";
        }

        /** The Secret with the given text, already in base64, in place of its own. */
        default KubeObject holding(String data) {
            return KubeObject.of(
                    "v1", "Secret", namespace(), secretName(), obj("type", type(), "data", obj(key(), data)));
        }
    }

    /** Filled at random once, and kept through every later update. */
    record KeptSecret(String name, String namespace, String secretName, String key, Content content)
            implements Secret {}

    enum Content {
        KEY,
        /** Letters and digits only, which every database and config file takes. */
        PASSWORD
    }

    record GivenSecret(String name, String namespace, String secretName, String key, Source source) implements Secret {}

    /** Where the user keeps a secret. */
    sealed interface Source {}

    record FromConfig(String key) implements Source {}

    record Inline(String text) implements Source {
        @Override
        public String toString() {
            return "Inline[secret]";
        }
    }
}
