package dev.slurmstack.spec;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The files of one stack. Their lines are counted as if they stood below each other, so one number says both file and line. */
final class Places {
    private final NavigableMap<Integer, String> starts = new TreeMap<>();
    private final Map<Integer, List<String>> texts = new HashMap<>();
    private int lines;

    Places(String first, String text) {
        add(first, text);
    }

    /** Says how many lines stand above the file. */
    int add(String file, String text) {
        int above = lines;
        starts.put(above, file);
        texts.put(above, text.lines().toList());
        lines += texts.get(above).size() + 2;
        return above;
    }

    String fileOf(int place) {
        return starts.floorEntry(place).getValue();
    }

    int lineOf(int place) {
        return place - starts.floorKey(place);
    }

    /** The line at the place, and those after it that are indented further. */
    List<String> block(int place) {
        List<String> all = texts.get(starts.floorKey(place));
        int first = lineOf(place) - 1;
        return IntStream.range(Math.max(0, first), all.size())
                .takeWhile(at -> at == first || all.get(at).isBlank() || indent(all.get(at)) > indent(all.get(first)))
                .mapToObj(all::get)
                .toList();
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }

    Problem problem(int place, String key, String message) {
        return new Problem(fileOf(place), lineOf(place), key, message);
    }

    BadInput refusal(int place, String key, String message) {
        return new BadInput(List.of(problem(place, key, message)));
    }
}
