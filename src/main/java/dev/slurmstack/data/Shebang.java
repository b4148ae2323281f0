package dev.slurmstack.data;

import java.util.List;
import java.util.Optional;

/** A script's first line. Linux passes all that follows the interpreter there as one argument. */
public final class Shebang {
    private static final List<String> INTERPRETERS = List.of("/bin/bash", "/usr/bin/bash", "/bin/env", "/usr/bin/env");

    private Shebang() {}

    /** Why Linux, or the interpreter, would not run the script. */
    public static Optional<String> fault(String script) {
        if (!script.startsWith("#!")) {
            return Optional.empty();
        }
        String[] parts = script.split("\n", 2)[0].substring(2).strip().split("[ \t]+", 2);
        String argument = parts.length > 1 ? parts[1] : "";
        boolean shell = parts[0].matches(".*/(ba|da)?sh");
        boolean env = parts[0].endsWith("/env") && !argument.startsWith("-");
        if (script.split("\n", 2)[0].endsWith("\r")) {
            return Optional.of("its #! line ends in Windows' carriage return, which Linux takes as part of the line");
        } else if (!parts[0].startsWith("/")) {
            return Optional.of("its #! line names \"" + parts[0] + "\", which is no absolute path");
        } else if (!INTERPRETERS.contains(parts[0])
                && !parts[0].matches(".*/(a|da|z|k|c|tc|rba)?sh")
                && INTERPRETERS.stream().anyMatch(usual -> Suggest.isSlip(parts[0], usual))) {
            return Optional.of("its #! line names " + parts[0] + ", and there is no such program");
        } else if (shell && !argument.matches("|--?|[-+][A-Za-z]+|--[a-z-]+") || env && argument.contains(" ")) {
            return Optional.of("its #! line goes on after the interpreter, and " + parts[0]
                    + " gets all of that as one argument, which it refuses");
        }
        return Optional.empty();
    }
}
