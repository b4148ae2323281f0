package dev.slurmstack.data;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;

/** Input that cannot be used. Its message is for the user, who never sees a stack trace with it. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInput(String message) {
        super(Words.visible(message));
    }

    public BadInput(String file, int line, String message) {
        this(List.of(new Problem(file, line, "", message)));
    }

    public BadInput(List<Problem> problems) {
        this(problems.stream()
                .sorted(Comparator.comparing(Problem::file).thenComparingInt(Problem::line))
                .map(Problem::toString)
                .distinct()
                .collect(joining("\n")));
    }
}
