package dev.slurmstack.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.JsonValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes quantity, such as {@code 500m} or {@code 16Gi}. */
public record Quantity(String text, BigDecimal amount) implements JsonValue {
    public static final long MI = 1L << 20;
    public static final long GI = 1L << 30;

    public static final String PATTERN =
            "\\+?([0-9]{1,19}(\\.[0-9]{0,19})?|\\.[0-9]{1,19})([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]{1,2})?";

    private static final Pattern FORM = Pattern.compile(PATTERN);
    private static final Pattern WITH_BYTES = Pattern.compile("(?i)([0-9.]+) ?([KMGTP])(i?B?)");
    private static final BigDecimal MOST = BigDecimal.valueOf(1L << 60);

    /** A cluster repeats a few quantities thousands of times, and each is slow to work out. */
    private static final Map<String, Quantity> PARSED = new ConcurrentHashMap<>();

    public static Quantity parse(String text) {
        return PARSED.computeIfAbsent(text, Quantity::parseAfresh);
    }

    private static Quantity parseAfresh(String text) {
        if (!FORM.matcher(text).matches()) {
            Matcher bytes = WITH_BYTES.matcher(text);
            String hint = bytes.matches()
                    ? "Did you mean " + bytes.group(1) + bytes.group(2).toUpperCase(Locale.ROOT) + "i?"
                    : "Write a number that is not negative, with a unit such as m, Mi or Gi.";
            throw new BadInput("\"" + text + "\" is not a Kubernetes quantity. " + hint);
        }
        return new Quantity(text, new io.fabric8.kubernetes.api.model.Quantity(text).getNumericalAmount());
    }

    /** Whole units, rounded up as the scheduler does. */
    public long units() {
        return amount.min(MOST).setScale(0, RoundingMode.CEILING).longValue();
    }

    public int gibibytes() {
        return (int) Math.ceil(units() / (double) GI);
    }

    public long millis() {
        return amount.movePointRight(3)
                .min(MOST)
                .setScale(0, RoundingMode.CEILING)
                .longValue();
    }

    @Override
    public JsonNode toJson() {
        return TextNode.valueOf(text);
    }

    @Override
    public String toString() {
        return text;
    }
}
