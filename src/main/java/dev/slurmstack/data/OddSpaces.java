package dev.slurmstack.data;

import java.util.BitSet;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Tabs and no-break spaces in YAML. */
final class OddSpaces {
    private static final String NO_BREAK = "\u00a0\u2007\u202f";

    /** The start of a line that has more than a comment. A tab there stays an error. */
    private static final Pattern INDENT = Pattern.compile("(?m)^[ \\t]*+(?![#\\n]|\\z)");

    private OddSpaces() {}

    /**
     * YAML lets a tab part two tokens, and our parser does not. The text with a space for each such tab, and with the tabs
     * inside values as they were.
     */
    static String withoutPartingTabs(String text, LoadSettings settings) {
        if (text.indexOf('\t') < 0) {
            return text;
        }
        var kept = new BitSet();
        INDENT.matcher(text).results().forEach(indent -> kept.set(indent.start(), indent.end()));
        int character = 0;
        int codePoint = 0;
        for (Event event : new Parse(settings).parseString(spaced(text, kept))) {
            if (event instanceof ScalarEvent scalar) {
                int first = event.getStartMark().orElseThrow().getIndex();
                int start = text.offsetByCodePoints(character, first - codePoint);
                codePoint = event.getEndMark().orElseThrow().getIndex();
                character = text.offsetByCodePoints(start, codePoint - first);
                boolean hasHeader =
                        scalar.getScalarStyle() == ScalarStyle.LITERAL || scalar.getScalarStyle() == ScalarStyle.FOLDED;
                int lineEnd = hasHeader ? text.indexOf('\n', start) : start;
                kept.set(lineEnd < 0 ? character : Math.min(lineEnd, character), character);
            }
        }
        return spaced(text, kept);
    }

    private static String spaced(String text, BitSet kept) {
        char[] characters = text.toCharArray();
        for (int at = 0; at < characters.length; at++) {
            if (characters[at] == '\t' && !kept.get(at)) {
                characters[at] = ' ';
            }
        }
        return new String(characters);
    }

    /** YAML takes one for a letter, so the key would land at another level, under another name. */
    static void refuseAround(String file, int line, String key) {
        if (!key.isEmpty() && (NO_BREAK.indexOf(key.charAt(0)) >= 0 || key.contains(":\u00a0"))) {
            throw new BadInput(
                    file, line, "has a no-break space, which YAML takes for a letter. Type a space in its place.");
        }
    }

    /** For a syntax error, whose cause may be one. */
    static String hint(String text) {
        int at = text.indexOf(NO_BREAK.charAt(0));
        return at < 0
                ? ""
                : ". Line " + text.substring(0, at + 1).lines().count()
                        + " has a no-break space, which YAML takes for a letter.";
    }
}
