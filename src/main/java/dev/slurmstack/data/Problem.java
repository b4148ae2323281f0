package dev.slurmstack.data;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/**
 * One mistake in what a user gave us.
 *
 * @param line counted from 1; 0 when the mistake has no line
 * @param key the dotted path of the key, or empty
 */
public record Problem(String file, int line, String key, String message) {
    @Override
    public String toString() {
        String place = line > 0 ? file + ":" + line : file;
        return Stream.of(place, key, message).filter(part -> !part.isEmpty()).collect(joining(": "));
    }
}
