package dev.slurmstack.slurm;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A span of time as Slurm writes it: minutes, minutes:seconds, hours:minutes:seconds, or days-hours with those. */
public final class SlurmTime {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final Pattern FORM =
            Pattern.compile("(?:([0-9]{1,9})-)?([0-9]{1,9})(?::([0-9]{1,9}))?(?::([0-9]{1,9}))?|([0-9]{1,9})-");

    private SlurmTime() {}

    /** Rounded up. Empty where Slurm refuses the text, as it does when the seconds overflow its int. */
    public static Optional<Integer> minutes(String text) {
        if (text.matches("(?i)-1|INFINITE|UNLIMITED")) {
            return Optional.of(UNLIMITED);
        }
        return Optional.of(FORM.matcher(text))
                .filter(Matcher::matches)
                .map(time -> (seconds(time) + 59) / 60)
                .filter(minutes -> minutes >= 0);
    }

    private static int seconds(Matcher time) {
        boolean hasHours = time.group(1) != null || time.group(4) != null;
        return (part(time, 1) + part(time, 5)) * 86_400
                + (hasHours
                        ? part(time, 2) * 3600 + part(time, 3) * 60 + part(time, 4)
                        : part(time, 2) * 60 + part(time, 3));
    }

    private static int part(Matcher time, int group) {
        return time.group(group) == null ? 0 : Integer.parseInt(time.group(group));
    }
}
