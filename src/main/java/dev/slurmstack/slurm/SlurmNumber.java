package dev.slurmstack.slurm;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number as Slurm reads it: a leading zero makes it octal, and k multiplies it by 1024. */
public final class SlurmNumber {
    private static final Pattern FORM =
            Pattern.compile("(?i)\\+?(?:0x([0-9a-f]{1,16})|(0[0-7]{0,22})|([1-9][0-9]{0,18}))(k?)");

    private SlurmNumber() {}

    /** Empty for UNLIMITED, and for what is no number. */
    public static Optional<Long> read(String text) {
        return Optional.of(FORM.matcher(text))
                .filter(Matcher::matches)
                .map(number -> digits(number)
                        .shiftLeft(number.group(4).isEmpty() ? 0 : 10)
                        .min(BigInteger.valueOf(Long.MAX_VALUE))
                        .longValue());
    }

    public static boolean isUnlimited(String text) {
        return text.matches("(?i)UNLIMITED|INFINITE");
    }

    private static BigInteger digits(Matcher number) {
        if (number.group(1) != null) {
            return new BigInteger(number.group(1), 16);
        }
        return number.group(2) != null ? new BigInteger(number.group(2), 8) : new BigInteger(number.group(3));
    }
}
