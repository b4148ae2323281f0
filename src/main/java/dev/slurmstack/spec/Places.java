package dev.slurmstack.spec;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Problem;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The files of one stack. Their lines are counted as if they stood below each other, so one number says both file and line. */
final class Places {
    private final NavigableMap<Integer, String> starts = new TreeMap<>();
    private int lines;

    Places(String first, String text) {
        add(first, text);
    }

    /** Says how many lines stand above the file. */
    int add(String file, String text) {
        int above = lines;
        starts.put(above, file);
        lines += (int) text.lines().count() + 2;
        return above;
    }

    String fileOf(int place) {
        return starts.floorEntry(place).getValue();
    }

    int lineOf(int place) {
        return place - starts.floorKey(place);
    }

    Problem problem(int place, String key, String message) {
        return new Problem(fileOf(place), lineOf(place), key, message);
    }

    BadInput refusal(int place, String key, String message) {
        return new BadInput(List.of(problem(place, key, message)));
    }
}
