package dev.slurmstack.policy.admit;

import dev.slurmstack.data.Unknown;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The forms of name that the API server takes. */
public enum NameForm {
    LABEL("[a-z0-9]([-a-z0-9]*[a-z0-9])?", 63, "lower-case letters, digits and '-', with no '-' at an end"),
    SERVICE(
            "[a-z]([-a-z0-9]*[a-z0-9])?",
            63,
            "lower-case letters, digits and '-', with a letter first and no '-' last"),
    SUBDOMAIN(
            "(?!.*(\\.[-.]|-\\.))[a-z0-9]([-.a-z0-9]*[a-z0-9])?",
            253,
            "lower-case letters, digits, '-' and '.', with a letter or digit at each end"),
    PORT(
            "(?=.*[a-z])(?!.*--)[a-z0-9]([-a-z0-9]*[a-z0-9])?",
            15,
            "lower-case letters, digits and single '-', with some letter"),
    FILE("(?!\\.$|\\.\\.)[-._a-zA-Z0-9]+", 253, "letters, digits, '-', '_' and '.'"),
    VARIABLE("[ -<>-~]+", 1 << 17, "printable ASCII characters other than '='");

    private final Pattern form;
    private final int longest;
    private final String description;

    NameForm(String form, int longest, String description) {
        this.form = Pattern.compile(form);
        this.longest = longest;
        this.description = description;
    }

    /** Nothing is said of a name that is not given, or not known yet. */
    public Optional<String> fault(String subject, String name) {
        return name.isEmpty() || name.length() <= longest && form.matcher(name).matches() || Unknown.in(name)
                ? Optional.empty()
                : Optional.of(
                        subject + " \"" + name + "\" is not valid: use at most " + longest + " " + description + ".");
    }

    public static Stream<String> repeated(Stream<String> names) {
        Set<String> seen = new HashSet<>();
        return names
                .filter(name -> !name.isEmpty() && !Unknown.in(name) && !seen.add(name))
                .distinct()
                .toList()
                .stream();
    }
}
