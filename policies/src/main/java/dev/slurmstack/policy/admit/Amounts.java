package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the amounts of quotas, limit ranges and claims. One that is unknown or malformed bounds nothing. */
final class Amounts {
    private static final Pattern QUANTITY = Pattern.compile(Quantity.PATTERN);

    private Amounts() {}

    static Optional<Quantity> of(JsonNode value) {
        return Optional.of(Json.text(value))
                .filter(text -> QUANTITY.matcher(text).matches())
                .map(Quantity::parse);
    }

    static SortedMap<String, Quantity> quantities(JsonNode json) {
        SortedMap<String, Quantity> read = new TreeMap<>();
        json.properties()
                .forEach(entry -> of(entry.getValue()).ifPresent(quantity -> read.put(entry.getKey(), quantity)));
        return read;
    }

    static Resources read(JsonNode json) {
        return Resources.of(quantities(json));
    }

    static Stream<String> malformed(JsonNode json) {
        return json.propertyStream()
                .filter(entry -> !entry.getValue().isNull()
                        && !Unknown.in(entry.getValue())
                        && of(entry.getValue()).isEmpty())
                .map(entry -> "Its " + entry.getKey() + " is " + entry.getValue()
                        + ", which is no quantity such as 500m or 16Gi.");
    }
}
