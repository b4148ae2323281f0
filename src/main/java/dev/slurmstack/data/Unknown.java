package dev.slurmstack.data;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;

/** Values that exist only after {@code pulumi up} has made something, as the engine shows them to a policy. */
public final class Unknown {
    public static final String VALUE = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

    /** The engine has one more sentinel for each of bool, number, array, object, asset and archive. */
    private static final Pattern SENTINEL = Pattern.compile(
            "(04da6b54|1c4a061d|3eeb2bf0|6a19a0b0|dd056dcd|030794c1|e48ece36)(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private Unknown() {}

    public static boolean isSentinel(String text) {
        return text.length() == VALUE.length() && SENTINEL.matcher(text).matches();
    }

    /** Also true when a template has put the unknown value inside a longer text. */
    public static boolean in(String text) {
        return text.contains(VALUE);
    }

    public static boolean in(JsonNode node) {
        if (node.isTextual()) {
            return in(node.textValue());
        }
        for (JsonNode child : node) {
            if (in(child)) {
                return true;
            }
        }
        return false;
    }
}
