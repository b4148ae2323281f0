package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** The limits of the API server and of etcd on one object, and of Linux on one word of a process. */
final class ObjectSize implements Rule {
    private static final long KI = 1024;
    private static final long MOST_DATA = Quantity.MI;
    private static final long MOST_ANNOTATIONS = 256 * KI;
    private static final long MOST_STORED = 1536 * KI;

    /** MAX_ARG_STRLEN with pages of 4 KiB. It counts the closing zero. */
    private static final long MOST_IN_A_WORD = 128 * KI - 1;

    @Override
    public About about() {
        return new About(
                "object-size",
                Level.MANDATORY,
                "No ConfigMap or Secret holds more than 1 MiB. No object is larger than 1.5 MiB or has more than 256 KiB of annotations. No variable or argument of a container exceeds Linux's limit of 128 KiB.",
                "Make it smaller, or put the data in a file on a volume or in the image.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Map<String, SortedMap<String, Long>> largeData = new HashMap<>();
        for (Item item : model.items()) {
            KubeObject object = item.object();
            SortedMap<String, Long> data = sizesOfData(object);
            long total = data.values().stream().mapToLong(Long::longValue).sum();
            if (total > MOST_DATA) {
                String largest = Collections.max(data.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
                verdicts.fails(
                        item,
                        "It holds " + kibibytes(total) + ", and the API server takes 1 MiB in a " + object.kind()
                                + ". Its largest key is " + largest + ", with " + kibibytes(data.get(largest)) + ".");
            } else if (data.isEmpty() && !Doubts.isLive(item) && bytesOfTexts(object.json()) > MOST_STORED) {
                verdicts.fails(
                        item,
                        "It holds " + kibibytes(bytesOfTexts(object.json()))
                                + ", and etcd takes 1.5 MiB in one object.");
            }
            if (Json.textMap(object.metadata().path("annotations")).entrySet().stream()
                            .mapToLong(entry -> bytes(entry.getKey()) + bytes(entry.getValue()))
                            .sum()
                    > MOST_ANNOTATIONS) {
                verdicts.fails(item, "Its annotations hold more than the 256 KiB that the API server takes.");
            }
            data.values().removeIf(size -> size < MOST_IN_A_WORD / 2);
            if (!data.isEmpty()) {
                largeData.put(object.id(), data);
            }
        }
        for (Workload workload : model.workloads()) {
            for (Container container : workload.pod().containers()) {
                sizesOfWords(container, workload.namespace(), largeData).forEach((word, size) -> {
                    if (size > MOST_IN_A_WORD) {
                        verdicts.fails(
                                workload.item(),
                                "Its container " + container.name() + " has " + kibibytes(size) + " in " + word
                                        + ". Linux takes 128 KiB in one, so it ends at once with \"argument list too long\".");
                    }
                });
            }
        }
    }

    private static SortedMap<String, Long> sizesOfData(KubeObject object) {
        SortedMap<String, Long> sizes = new TreeMap<>();
        boolean secret = object.kind().equals("Secret");
        if (secret || object.kind().equals("ConfigMap")) {
            Json.textMap(object.json().path(secret ? "data" : "binaryData"))
                    .forEach((key, encoded) -> sizes.put(
                            key,
                            encoded.chars()
                                            .filter(letter -> letter > ' ' && letter != '=')
                                            .count()
                                    * 3
                                    / 4));
            Json.textMap(object.json().path(secret ? "stringData" : "data"))
                    .forEach((key, text) -> sizes.put(key, bytes(text)));
        }
        return sizes;
    }

    /** A variable is one word with its name. Of two with one name, the later counts. */
    private static Map<String, Long> sizesOfWords(
            Container container, String namespace, Map<String, SortedMap<String, Long>> largeData) {
        Map<String, Long> sizes = new HashMap<>();
        BiConsumer<String, Long> variable = (name, size) -> sizes.put("the variable " + name, bytes(name) + 1 + size);
        BiFunction<String, JsonNode, Map<String, Long>> dataOf = (kind, ref) -> largeData.getOrDefault(
                namespace + "/" + kind + "/" + ref.path("name").asText(), Collections.emptySortedMap());
        for (JsonNode from : container.json().path("envFrom")) {
            (from.has("secretRef")
                            ? dataOf.apply("Secret", from.path("secretRef"))
                            : dataOf.apply("ConfigMap", from.path("configMapRef")))
                    .forEach((key, size) -> variable.accept(Json.text(from.path("prefix")) + key, size));
        }
        for (JsonNode entry : container.json().path("env")) {
            boolean secret = entry.path("valueFrom").has("secretKeyRef");
            JsonNode ref = entry.path("valueFrom").path(secret ? "secretKeyRef" : "configMapKeyRef");
            variable.accept(
                    entry.path("name").asText(),
                    dataOf.apply(secret ? "Secret" : "ConfigMap", ref)
                            .getOrDefault(ref.path("key").asText(), bytes(Json.text(entry.path("value")))));
        }
        for (String field : List.of("command", "args")) {
            container
                    .json()
                    .path(field)
                    .forEach(word -> sizes.merge("a word of its " + field, bytes(word.asText()), Math::max));
        }
        return sizes;
    }

    /** Less than any encoding of the object takes. */
    private static long bytesOfTexts(JsonNode node) {
        long total = node.isTextual() ? node.textValue().length() : 0;
        for (JsonNode child : node) {
            total += bytesOfTexts(child);
        }
        return total;
    }

    private static long bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    private static String kibibytes(long bytes) {
        return String.format(Locale.ROOT, "%,d KiB", (bytes + KI - 1) / KI);
    }
}
