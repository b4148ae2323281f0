package dev.slurmstack.spec;

import dev.slurmstack.data.Late;
import dev.slurmstack.data.Shebang;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks on the keys that hold a script, or another file's text. */
record TextChecks(StackSpec spec, Mistakes mistakes) {
    private static final Pattern ONE_PATH =
            Pattern.compile("(?:(?:bash|sh|source|\\.|python3) +)?([\\w.~/@+-]{1,1024})");
    private static final Pattern NAMES_A_FILE = Pattern.compile(".*\\.(sh|bash|py|conf)");

    /** A line that ends or starts so may be joined with its neighbour, and means the same. */
    private static final Pattern GOES_ON = Pattern.compile("(&&|[|;&{(]|\\b(then|do|else|in))$");

    private static final Pattern CONTINUES = Pattern.compile("[-&|;<>\"']|[0-9]>");

    /** To a shell that is given the text, its first line is a comment. */
    private static final Pattern READ_BY_A_SHELL = Pattern.compile("healthChecks\\..*|torchpass\\.profile");

    void run() {
        mistakes.texts().forEach((path, text) -> {
            if (!Late.in(text)) {
                checkPath(path, text);
                checkLines(path, text);
            }
        });
    }

    private void checkPath(String path, String text) {
        Matcher only = ONE_PATH.matcher(text.strip());
        if (!only.matches() || mistakes.source(path).stream().anyMatch(line -> line.matches(".*\\bfile: .*"))) {
            return;
        }
        String file = only.group(1);
        boolean relative = file.matches("[^/].*/.*");
        boolean missing = file.startsWith("/")
                ? spec.runsStockImages()
                        && !file.startsWith("/usr/")
                        && NAMES_A_FILE.matcher(file).matches()
                        && !isMounted(file)
                : relative || NAMES_A_FILE.matcher(file).matches();
        if (missing) {
            mistakes.flag(
                    path,
                    !file.startsWith("/") && (file.startsWith(".") || spec.runsStockImages()),
                    "takes a text, and is given the path " + file + ", which no pod has.",
                    "Write {file: " + file + "} to send that file's text.");
        }
    }

    private boolean isMounted(String file) {
        Stream<String> claims = Stream.of(
                        spec.sharedClaims().stream(),
                        spec.login().data().existingDataClaims().stream(),
                        spec.pools().values().stream().flatMap(pool -> pool.data().existingDataClaims().stream()))
                .flatMap(Function.identity())
                .map(DataSpec.Claim::mountPath);
        Stream<String> own = Stream.concat(
                        Stream.of(spec.controller().additions(), spec.login().additions()),
                        spec.pools().values().stream().map(PoolSpec::additions))
                .flatMap(additions -> additions.volumeMounts().stream())
                .map(mount -> mount.path("mountPath").asText());
        return Stream.concat(claims, own).anyMatch(mount -> (file + "/").startsWith(mount + "/"));
    }

    private void checkLines(String path, String text) {
        Optional<String> folded = folded(path, text);
        String keepLines = "Start the text with `|`, which keeps its lines.";
        Optional<String> fault = Shebang.fault(text)
                .filter(found ->
                        folded.isPresent() || !READ_BY_A_SHELL.matcher(path).matches());
        if (fault.isPresent()) {
            mistakes.flag(
                    path,
                    true,
                    "cannot be run: " + fault.get() + ".",
                    folded.isPresent()
                            ? keepLines
                            : "Write #!/bin/bash alone on the first line, and options with `set` below it.");
        } else if (folded.isPresent()) {
            // The text of sssd.conf may hold a password, so no message quotes it.
            mistakes.advise(
                    path, "has lines that YAML joins into one, so the second is no line of its own.", keepLines);
        }
        if (text.contains("\u00a0")) {
            mistakes.advise(
                    path,
                    "has a no-break space (U+00A0), which does not part words as a space does.",
                    "Type a space in its place.");
        }
    }

    /** The first line that YAML has joined with the next, to another meaning. */
    private Optional<String> folded(String path, String text) {
        List<String> source = mistakes.source(path);
        if (source.isEmpty() || source.get(0).matches(".*: +([&!]\\S+ +)?\\|.*")) {
            return Optional.empty();
        }
        List<String> lines = Stream.concat(
                        Stream.of(source.get(0).replaceFirst("^[^:]*:", "")),
                        source.stream().skip(1))
                .map(String::strip)
                .toList();
        return IntStream.range(1, lines.size())
                .filter(at -> !lines.get(at - 1).isEmpty() && !lines.get(at).isEmpty())
                .filter(at -> lines.get(at - 1).startsWith("#")
                        || !GOES_ON.matcher(lines.get(at - 1)).find()
                                && !CONTINUES.matcher(lines.get(at)).lookingAt())
                .filter(at -> text.contains(unquoted(lines.get(at - 1) + " " + lines.get(at))))
                .mapToObj(at -> lines.get(at - 1))
                .findFirst();
    }

    private static String unquoted(String text) {
        return text.replaceAll("^[\"']|[\"']$", "");
    }
}
