package dev.slurmstack.data;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Small helpers for messages. */
public final class Words {
    private static final int MOST_NAMED = 4;
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ \\t\\n]]");

    private Words() {}

    /** "1 node", "2 nodes". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** The first few items, and how many were left out. */
    public static String some(Collection<?> items) {
        return some(items, ", ");
    }

    public static String some(Collection<?> items, String separator) {
        String named = items.stream().limit(MOST_NAMED).map(Object::toString).collect(joining(separator));
        return items.size() > MOST_NAMED ? named + separator + "and " + (items.size() - MOST_NAMED) + " more" : named;
    }

    /** With no line break, and nothing that a terminal would act on. */
    public static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+", " ");
    }

    /** With each character that a terminal would act on, or that the eye would miss, spelled out. */
    public static String visible(String text) {
        return isPlain(text)
                ? text
                : UNSEEN.matcher(text).replaceAll(found -> {
                    int character = found.group().codePointAt(0);
                    return String.format(
                            "<U+%04X %s>",
                            character, Character.getName(character).toLowerCase(Locale.ROOT));
                });
    }

    /** Far quicker than the pattern, over a long report. */
    private static boolean isPlain(String text) {
        for (char character : text.toCharArray()) {
            if (character > '~' || character < ' ' && character != '\n') {
                return false;
            }
        }
        return true;
    }

    /** One word for a POSIX shell, whatever the text holds. */
    public static String shellWord(String text) {
        return text.matches("[A-Za-z0-9_@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** Rows as columns of even width. */
    public static String table(List<List<String>> rows) {
        var table = new StringBuilder();
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> row : rows) {
            String line = IntStream.range(0, row.size())
                    .mapToObj(column -> row.get(column)
                            + " ".repeat(widths[column] - row.get(column).length()))
                    .collect(joining("  "));
            table.append(line.stripTrailing()).append('\n');
        }
        return table.toString();
    }
}
