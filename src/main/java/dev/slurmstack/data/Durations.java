package dev.slurmstack.data;

import java.time.Duration;
import java.util.Locale;

/** Lengths of time as people write them: 90s, 10m, 1h30m, 2d. */
public final class Durations {
    public static final String PATTERN = "(?=.)([0-9]{1,4}d)?([0-9]{1,5}h)?([0-9]{1,6}m)?([0-9]{1,7}s)?";

    private Durations() {}

    public static Duration parse(String text) {
        if (!text.matches(PATTERN)) {
            throw new BadInput(
                    "\"" + text + "\" is not a length of time. Write it with its unit, as 90s, 10m, 1h30m or 2d.");
        }
        return Duration.parse("P" + text.replaceFirst("^([0-9]+d)?(?=[0-9]+[hms])", "$1T"));
    }

    public static String text(Duration duration) {
        return duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }
}
