package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.JsonValue;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import java.util.function.Predicate;

/** Amounts by resource name, in the scheduler's units: thousandths for CPU, whole units for the rest. */
public record Resources(SortedMap<String, Long> amounts) implements JsonValue {
    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    public static final String PODS = "pods";
    public static final String DISK = "ephemeral-storage";
    public static final Resources NONE = new Resources(new TreeMap<>());

    public Resources {
        amounts = Collections.unmodifiableSortedMap(new TreeMap<>(amounts));
    }

    public static Resources of(long milliCpu, long mebibytes) {
        return NONE.with(CPU, milliCpu).with(MEMORY, mebibytes * Quantity.MI);
    }

    public static Resources of(Map<String, Quantity> quantities) {
        SortedMap<String, Long> amounts = new TreeMap<>();
        quantities.forEach((name, quantity) -> amounts.put(name, amount(name, quantity)));
        return new Resources(amounts);
    }

    public static Resources read(JsonNode json) {
        if (json.isEmpty()) {
            return NONE;
        }
        SortedMap<String, Long> amounts = new TreeMap<>();
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
            amounts.put(entry.getKey(), amount(entry.getKey(), Quantity.parse(Json.text(entry.getValue(), "0"))));
        }
        return new Resources(amounts);
    }

    private static long amount(String name, Quantity quantity) {
        return name.equals(CPU) ? quantity.millis() : quantity.units();
    }

    /** What a container asks for: its requests, with its limits standing in for those that it lacks. */
    public static Resources requestedBy(JsonNode resources) {
        return read(resources.path("limits")).overriddenBy(read(resources.path("requests")));
    }

    /** Offered by a device plugin or an operator, not by the kubelet itself. */
    public static boolean isExtended(String name) {
        return name.contains("/") && !name.contains("kubernetes.io/") && !name.startsWith("requests.");
    }

    public long get(String name) {
        return amounts.getOrDefault(name, 0L);
    }

    public Resources with(String name, long amount) {
        SortedMap<String, Long> changed = new TreeMap<>(amounts);
        changed.put(name, amount);
        return new Resources(changed);
    }

    public Resources plus(Resources other) {
        // Saturates, so that an absurd request never wraps around into one that fits.
        return combine(other, (mine, theirs) -> Math.min(mine + theirs, 1L << 61));
    }

    public Resources minus(Resources other) {
        return plus(other.times(-1));
    }

    public Resources max(Resources other) {
        return combine(other, Math::max);
    }

    /** What both have. */
    public Resources common(Resources other) {
        SortedMap<String, Long> least = new TreeMap<>(amounts);
        least.replaceAll((name, amount) -> Math.min(amount, other.get(name)));
        return new Resources(least);
    }

    public Resources overriddenBy(Resources other) {
        return combine(other, (mine, theirs) -> theirs);
    }

    public Resources times(int factor) {
        SortedMap<String, Long> scaled = new TreeMap<>(amounts);
        scaled.replaceAll((name, amount) -> amount * factor);
        return new Resources(scaled);
    }

    public Resources only(Predicate<String> name) {
        SortedMap<String, Long> kept = new TreeMap<>();
        for (Map.Entry<String, Long> entry : amounts.entrySet()) {
            if (name.test(entry.getKey())) {
                kept.put(entry.getKey(), entry.getValue());
            }
        }
        return new Resources(kept);
    }

    private Resources combine(Resources other, LongBinaryOperator both) {
        if (amounts.isEmpty() || other.amounts.isEmpty()) {
            return amounts.isEmpty() ? other : this;
        }
        SortedMap<String, Long> combined = new TreeMap<>(amounts);
        other.amounts.forEach((name, amount) -> combined.merge(name, amount, both::applyAsLong));
        return new Resources(combined);
    }

    /** The amount as Kubernetes itself would print it. */
    public static String format(String name, long amount) {
        if (name.equals(CPU)) {
            return amount % 1000 == 0 ? Long.toString(amount / 1000) : amount + "m";
        }
        String unit = "";
        long rest = amount;
        if (!isExtended(name) && !name.equals(PODS)) {
            for (String larger : List.of("Ki", "Mi", "Gi", "Ti")) {
                if (rest != 0 && rest % 1024 == 0) {
                    rest /= 1024;
                    unit = larger;
                }
            }
        }
        return rest + unit;
    }

    @Override
    public ObjectNode toJson() {
        ObjectNode json = obj();
        amounts.forEach((name, amount) -> json.put(name, format(name, amount)));
        return json;
    }

    /** As the {@code resources} of a container that has no limits. */
    public ResourceRequirements asRequests() {
        var requests = new ResourceRequirementsBuilder();
        amounts.forEach((name, amount) ->
                requests.addToRequests(name, new io.fabric8.kubernetes.api.model.Quantity(format(name, amount))));
        return requests.build();
    }
}
