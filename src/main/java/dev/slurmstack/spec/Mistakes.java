package dev.slurmstack.spec;

import dev.slurmstack.data.Flaw;
import dev.slurmstack.data.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Collects every mistake of one file, so that the user sees them all at once. */
public final class Mistakes {
    private final Places places;
    private final Map<String, Integer> lines = new HashMap<>();
    private final Set<String> unread = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<Flaw> flaws = new ArrayList<>();
    private final Map<String, String> texts = new TreeMap<>();

    /** @param places with one file that has no name, for the arguments of a program */
    Mistakes(Places places) {
        this.places = places;
    }

    boolean isOfFile() {
        return !places.fileOf(0).isEmpty();
    }

    static String child(String path, String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    void locate(String path, int line) {
        lines.put(path, line);
    }

    Map<String, Integer> lines() {
        return lines.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, entry -> places.lineOf(entry.getValue())));
    }

    Map<String, String> files() {
        return lines.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, entry -> places.fileOf(entry.getValue())));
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
            problems.add(places.problem(nearest(path, lines, 1), path, message));
        }
    }

    public void addIf(boolean wrong, String path, String message) {
        if (wrong) {
            add(path, message);
        }
    }

    /** For what fails on a cluster, as far as our tables of AWS, the images or Slurm can tell. */
    public void flag(String path, boolean certain, String message, String fix) {
        flaws.add(new Flaw(path, certain, message, fix));
    }

    public void advise(String path, String message, String fix) {
        flag(path, false, message, fix);
    }

    List<Flaw> flaws() {
        return List.copyOf(flaws);
    }

    /** Notes a script, or another file's text, for {@link TextChecks}. */
    void holdsText(String path, String text) {
        texts.put(path, text);
    }

    Map<String, String> texts() {
        return texts;
    }

    /** The key's line as it is written, and those that are indented below it. */
    List<String> source(String path) {
        return isOfFile() && isWritten(path) ? places.block(lines.get(path)) : List.of();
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

    /** What the map has for the key, or for the nearest section above it. */
    static <T> T nearest(String path, Map<String, T> known, T otherwise) {
        return known.containsKey(path) || path.isEmpty()
                ? known.getOrDefault(path, otherwise)
                : nearest(parent(path), known, otherwise);
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, Math.max(path.lastIndexOf('.'), path.lastIndexOf('['))));
    }

    List<Problem> problems() {
        return problems;
    }
}
