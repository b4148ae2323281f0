package dev.slurmstack.spec;

import dev.slurmstack.data.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects every mistake of one file, so that the user sees them all at once. */
public final class Mistakes {
    private final String file;
    private final Map<String, Integer> lines = new HashMap<>();
    private final Set<String> unread = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();

    /** @param file empty for the arguments of a program */
    Mistakes(String file) {
        this.file = file;
    }

    boolean isOfFile() {
        return !file.isEmpty();
    }

    static String child(String path, String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    void locate(String path, int line) {
        lines.put(path, line);
    }

    Map<String, Integer> lines() {
        return Map.copyOf(lines);
    }

    /** The value could not be read, so nothing more is said of it or of what it holds. */
    void unreadable(String path, String message) {
        add(path, message);
        misspelt(path);
    }

    /** The user meant to write this key, and has been told. */
    void misspelt(String path) {
        unread.add(path);
    }

    public void add(String path, String message) {
        if (!isUnread(path)) {
            problems.add(new Problem(file, lineOf(path, lines), path, message));
        }
    }

    public void addIf(boolean wrong, String path, String message) {
        if (wrong) {
            add(path, message);
        }
    }

    public boolean isWritten(String path) {
        return lines.containsKey(path);
    }

    public boolean isUnread(String path) {
        return unread.contains(path) || !path.isEmpty() && isUnread(parent(path));
    }

    /** Whether the value, and all that it holds, is as the user wrote it. */
    public boolean isWhole(String path) {
        return !isUnread(path)
                && unread.stream().noneMatch(other -> other.startsWith(path + ".") || other.startsWith(path + "["));
    }

    static int lineOf(String path, Map<String, Integer> lines) {
        return lines.containsKey(path) || path.isEmpty() ? lines.getOrDefault(path, 1) : lineOf(parent(path), lines);
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, Math.max(path.lastIndexOf('.'), path.lastIndexOf('['))));
    }

    List<Problem> problems() {
        return problems;
    }
}
