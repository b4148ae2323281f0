package dev.slurmstack.kube;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Yaml;
import dev.slurmstack.data.YamlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads Kubernetes objects as kubectl and Helm print them: many documents, JSON, or a {@code List}. */
public final class Manifests {
    public static final int MOST_BYTES = 256 * TextFiles.MEBIBYTE;

    /** An object, and where it starts. */
    public record Located(KubeObject object, String file, int line) {}

    private Manifests() {}

    public static List<Located> read(String file, String text) {
        return YamlReader.flatMap(file, text, document -> {
            List<Located> objects = new ArrayList<>(1);
            collect(file, document, "", objects);
            return objects;
        });
    }

    private static void collect(String file, Yaml document, String listedKind, List<Located> into) {
        if (document instanceof Yaml.Sequence sequence) {
            sequence.items().forEach(item -> collect(file, item, listedKind, into));
            return;
        }
        if (!(document instanceof Yaml.Mapping mapping)) {
            throw new BadInput(file, document.line(), "expected a Kubernetes object, and found plain text");
        }
        Yaml.Entry written = mapping.entries().get("kind");
        String kind = written == null ? listedKind : Json.text(written.value().toJson());
        if (kind.endsWith("List") && mapping.entries().containsKey("items")) {
            // The API server leaves the kind out of the items of a NodeList and its like.
            if (mapping.entries().get("items").value() instanceof Yaml.Sequence items) {
                collect(file, items, kind.substring(0, kind.length() - "List".length()), into);
            }
        } else if (!kind.isEmpty()) {
            into.add(new Located(
                    new KubeObject(((ObjectNode) mapping.toKubernetesJson()).put("kind", kind)), file, mapping.line()));
        } else if (!isHelmPullNotice(mapping)) {
            throw new BadInput(file, mapping.line(), "this is not a Kubernetes object: it has no kind");
        }
    }

    /** {@code helm template oci://...} starts with the lines Pulled and Digest. */
    private static boolean isHelmPullNotice(Yaml.Mapping mapping) {
        return Set.of("Pulled", "Digest").containsAll(mapping.entries().keySet());
    }
}
