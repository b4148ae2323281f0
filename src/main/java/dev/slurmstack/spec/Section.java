package dev.slurmstack.spec;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A feature's part of the stack file. {@code META-INF/services} lists every one, in the order in which they apply. */
public interface Section {
    /** The record whose components are its top-level keys. */
    Class<? extends Record> keys();

    /** Adds the mistakes that no key shows alone. */
    default void check(StackSpec spec, Mistakes mistakes) {}

    /** The claims that it gives login and every worker. */
    default Stream<DataSpec.Claim> sharedClaims(StackSpec spec) {
        return Stream.empty();
    }

    /** Those of them that can hold people's homes. */
    default Stream<DataSpec.Claim> homeClaims(StackSpec spec) {
        return Stream.empty();
    }

    /** The people who may submit jobs, each with an account or an empty text. */
    default Map<String, String> users(StackSpec spec) {
        return Map.of();
    }

    /** @param line an account of the user's, and then each above it */
    record Membership(String user, List<String> line) {}

    /** Each user's accounts, the default first. */
    default Stream<Membership> memberships(StackSpec spec) {
        return Stream.empty();
    }

    /** By key, the paths on disk that it names. They start at the stack file's folder. */
    default Map<String, String> paths(StackSpec spec) {
        return Map.of();
    }
}
