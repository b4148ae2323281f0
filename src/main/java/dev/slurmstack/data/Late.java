package dev.slurmstack.data;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A mark in a text for a value that exists only later, such as a subnet's id. A declaration is plain data that holds
 * marks, and whoever registers it puts the values in their place.
 */
public final class Late {
    /** A character for private use, so that no text of a user's reads as a mark. */
    private static final String BEFORE_NAME = "\uE000";

    private static final Pattern MARK = Pattern.compile("<known after up: ([^<>]*)" + BEFORE_NAME + "([^<>]*)>");

    private Late() {}

    /** @param what the value, in words for a reader */
    public static String of(String what, String name) {
        return "<known after up: " + what + BEFORE_NAME + name + ">";
    }

    public static boolean in(String text) {
        return text.contains(BEFORE_NAME) && MARK.matcher(text).find();
    }

    /** The mark's name, where the text is one mark and nothing else. Such a mark may stand for a value of any type. */
    public static Optional<String> whole(String text) {
        return Optional.of(MARK.matcher(text)).filter(Matcher::matches).map(mark -> mark.group(2));
    }

    public static boolean starts(String text) {
        return MARK.matcher(text).lookingAt();
    }

    /** @throws BadInput if the list or map, to which something must be added, is not known yet */
    public static JsonNode requirePlain(JsonNode container) {
        whole(container.asText()).ifPresent(name -> {
            throw new BadInput(
                    name
                            + ": is an Output, and we must add to it. Give a plain list or map, with Outputs for the values inside.");
        });
        return container;
    }

    public static List<String> namesIn(String text) {
        return MARK.matcher(text)
                .results()
                .map(mark -> mark.group(2))
                .distinct()
                .toList();
    }

    public static String replace(String text, UnaryOperator<String> valueOfName) {
        return MARK.matcher(text).replaceAll(mark -> Matcher.quoteReplacement(valueOfName.apply(mark.group(2))));
    }

    /** A copy with the values in place of the marks. */
    public static JsonNode filled(JsonNode node, Function<String, JsonNode> valueOfName) {
        return Json.mapTexts(
                node,
                text -> whole(text)
                        .<Object>map(valueOfName)
                        .orElseGet(() ->
                                replace(text, name -> valueOfName.apply(name).asText())));
    }

    /** A copy for people to read, whose marks have no names. */
    public static JsonNode shown(JsonNode node) {
        return Json.mapTexts(node, text -> in(text) ? MARK.matcher(text).replaceAll("<known after up: $1>") : text);
    }
}
