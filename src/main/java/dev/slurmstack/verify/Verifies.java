package dev.slurmstack.verify;

import dev.slurmstack.spec.StackSpec;
import java.util.List;
import java.util.stream.Stream;

/** A feature that has acceptance checks of its own. */
public interface Verifies {
    /** Shell lines that run on login and in each partition's job, and print facts as NAME=VALUE. */
    default String probe(StackSpec spec) {
        return "";
    }

    /** @param seen what login and those jobs saw */
    Stream<Verdict> verify(Session session, List<Sight> seen);
}
