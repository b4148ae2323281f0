package dev.slurmstack.slurm;

import dev.slurmstack.data.BadInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** A list of names in Slurm's short form, such as {@code cn[001-016],login1}. */
public record Hostlist(String text, List<String> names) {
    public static final int MOST_NAMES = 1 << 20;

    /** Slurm's own limit for one range. */
    private static final int MOST_IN_RANGE = 1 << 16;

    private static final long MOST_CHARACTERS = 32L << 20;
    private static final Pattern RANGE = Pattern.compile("([0-9]{1,18})(?:-([0-9]{1,18})?)?");
    private static final Pattern NUMBERED = Pattern.compile("(|.*[^0-9])([0-9]{1,17})");
    private static final Pattern ITEM = Pattern.compile("(?:[^\\[\\],\\s]++|\\[[^\\[\\]]*+])++");

    /** @throws BadInput for what Slurm refuses, and past {@link #MOST_NAMES} */
    public static Hostlist parse(String text) {
        List<String> names = new ArrayList<>();
        Matcher item = ITEM.matcher(text);
        long characters = 0;
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == ',' || Character.isWhitespace(text.charAt(at))) {
                continue;
            }
            if (!item.region(at, text.length()).lookingAt()) {
                throw refused(text, "its brackets do not pair");
            }
            List<String> more = expand(text, item.group());
            names.addAll(more);
            characters += (long) more.size() * more.get(0).length();
            checkSize(text, names.size(), characters);
            at = item.end() - 1;
        }
        return new Hostlist(text, Collections.unmodifiableList(names));
    }

    /** For a caller that leaves it to another to report a list that cannot be read. */
    public static List<String> namesOrNone(String text) {
        try {
            return parse(text).names();
        } catch (BadInput reportedElsewhere) {
            return List.of();
        }
    }

    private static List<String> expand(String text, String item) {
        String[] parts = item.split("[\\[\\]]", -1);

        List<String> names = List.of(parts[0]);
        for (int i = 1; i < parts.length; i += 2) {
            List<String> numbers = numbers(text, parts[i]);
            String after = parts[i + 1];
            long count = (long) names.size() * numbers.size();
            checkSize(
                    text, count, count * (names.get(0).length() + numbers.get(0).length() + after.length()));
            names = names.stream()
                    .flatMap(start -> numbers.stream().map(number -> start + number + after))
                    .toList();
        }
        return names;
    }

    private static List<String> numbers(String text, String ranges) {
        List<String> numbers = new ArrayList<>();
        for (String written : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(written);
            if (!range.matches()) {
                throw refused(text, "[" + brief(written) + "] is not a number or a range such as [1-4]");
            }
            long low = Long.parseLong(range.group(1));
            long high = range.group(2) == null ? low : Long.parseLong(range.group(2));
            if (high < low || high - low >= MOST_IN_RANGE) {
                throw refused(
                        text,
                        "the range " + written
                                + (high < low
                                        ? " runs backwards"
                                        : " has more than Slurm's limit of " + MOST_IN_RANGE + " names"));
            }
            int width = range.group(1).length();
            LongStream.rangeClosed(low, high).forEach(number -> numbers.add(padded(number, width)));
            checkSize(text, numbers.size(), 0);
        }
        return numbers;
    }

    private static void checkSize(String text, long names, long characters) {
        if (names > MOST_NAMES || characters > MOST_CHARACTERS) {
            throw refused(text, "it expands past the limit of " + MOST_NAMES + " names or 32 MiB");
        }
    }

    private static BadInput refused(String text, String cause) {
        return new BadInput("\"" + brief(text) + "\" is not a host list: " + cause + ".");
    }

    private static String brief(String text) {
        return text.length() > 80 ? text.substring(0, 80) + "..." : text;
    }

    /** Slurm reads the digits at a name's end as one number, and a larger one comes back as another name. */
    public static boolean overflows(String name) {
        int start = name.length();
        while (start > 0 && name.charAt(start - 1) >= '0' && name.charAt(start - 1) <= '9') {
            start--;
        }
        return name.length() - start >= 20 && new java.math.BigInteger(name.substring(start)).bitLength() > Long.SIZE;
    }

    /** The names in short form: each run of consecutive numbers becomes a range. */
    public static List<String> compress(List<String> names) {
        List<String> items = new ArrayList<>();
        for (int first = 0, last = 0; first < names.size(); first = ++last) {
            Matcher start = NUMBERED.matcher(names.get(first));
            boolean numbered = start.matches();
            while (numbered
                    && last + 1 < names.size()
                    && last + 1 - first < MOST_IN_RANGE
                    && names.get(last + 1)
                            .equals(start.group(1)
                                    + padded(
                                            Long.parseLong(start.group(2)) + last + 1 - first,
                                            start.group(2).length()))) {
                last++;
            }
            items.add(
                    last == first
                            ? names.get(first)
                            : start.group(1) + "[" + start.group(2) + "-"
                                    + names.get(last).substring(start.group(1).length()) + "]");
        }
        return items;
    }

    private static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    /** {@code prefix0} to {@code prefix<count - 1>}. */
    public static String range(String prefix, long count) {
        return prefix + (count == 1 ? "0" : "[0-" + (count - 1) + "]");
    }

    @Override
    public String toString() {
        return text;
    }
}
