package dev.slurmstack.plan;

/** Marks a text in a plan that exists only once a resource does, such as a file system's id. */
public final class Late {
    private static final String PREFIX = "<known after up: ";

    private Late() {}

    static String of(String what) {
        return PREFIX + what + ">";
    }

    public static boolean is(String text) {
        return text.startsWith(PREFIX) && text.endsWith(">");
    }
}
