package dev.slurmstack.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of slurm.conf or of a file like it.
 *
 * @param rest what follows the last setting that could be read; empty on a sound line
 */
public record ConfLine(int number, List<Setting> settings, String rest) {
    /** A value is empty where Slurm would fail, or would take the next setting for it. */
    public record Setting(String key, String value) {}

    private static final Pattern SETTING = Pattern.compile(
            "\\s*+([A-Za-z0-9_.]++)\\s*+[-*+/]?=(?:\\s++(?=[A-Za-z0-9_.]++=)|\\s*+(?:\"([^\"]*+)\"(?=\\s|$)|(\\S*+)))");

    /** Without comments and blank lines, and with continued lines joined. */
    public static List<ConfLine> parseAll(String text) {
        List<ConfLine> lines = new ArrayList<>();
        var joined = new StringBuilder();
        String[] written = text.split("\n", -1);
        for (int i = 0; i < written.length; i++) {
            if (!appendContinues(written[i].stripTrailing(), joined) || i == written.length - 1) {
                if (!joined.toString().isBlank()) {
                    lines.add(parse(i + 1, joined.toString()));
                }
                joined.setLength(0);
            }
        }
        return lines;
    }

    private static boolean appendContinues(String line, StringBuilder into) {
        for (int at = 0; at < line.length() && line.charAt(at) != '#'; at++) {
            if (line.charAt(at) == '\\' && ++at == line.length()) {
                return true;
            }
            into.append(line.charAt(at));
        }
        return false;
    }

    public static ConfLine parse(int number, String line) {
        List<Setting> settings = new ArrayList<>();
        Matcher setting = SETTING.matcher(line);
        int at = 0;
        while (setting.region(at, line.length()).lookingAt()) {
            settings.add(new Setting(
                    setting.group(1),
                    setting.group(2) != null && setting.group(2).isEmpty()
                            ? "\"\""
                            : Objects.toString(setting.group(2), Objects.toString(setting.group(3), ""))));
            at = setting.end();
        }
        return new ConfLine(number, List.copyOf(settings), line.substring(at).strip());
    }

    /** A value as a file must have it: a # would start a comment, a backslash would escape, and a space would end it. */
    public static String written(String value) {
        String escaped = value.replaceAll("[\\\\#]", "\\\\$0");
        return value.contains(" ") ? '"' + escaped + '"' : escaped;
    }

    public boolean startsWith(String key) {
        return !settings.isEmpty() && settings.get(0).key().equalsIgnoreCase(key);
    }

    /** The value of the first setting, which names what the line describes. */
    public String subject() {
        return settings.get(0).value();
    }

    /** The last value of the key, unless that is empty. */
    public Optional<String> get(String key) {
        return settings.stream()
                .filter(setting -> setting.key().equalsIgnoreCase(key))
                .map(Setting::value)
                .reduce((first, second) -> second)
                .filter(value -> !value.isEmpty() && !value.equals("\"\""));
    }

    /** The file that an {@code Include} line names. */
    public Optional<String> included() {
        return settings.isEmpty() && rest.matches("(?i)include\\s+\\S+")
                ? Optional.of(rest.replaceFirst(".*[\\s/]", ""))
                : Optional.empty();
    }
}
