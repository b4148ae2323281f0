package dev.slurmstack.slurm;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A release series of Slurm, such as 25.05. */
public record SlurmVersion(int year, int month) {
    public static final SlurmVersion BLOCKS = new SlurmVersion(23, 11);

    /** Brought topology.yaml, empty leaves, and a worker's own {@code Topology=}. */
    public static final SlurmVersion DYNAMIC_TOPOLOGY = new SlurmVersion(25, 5);

    private static final Pattern FORM = Pattern.compile("(?<![0-9.])([23][0-9])\\.(02|05|08|11)(?![0-9])");

    /** The first version in a text such as an image's tag. */
    public static Optional<SlurmVersion> in(String text) {
        return FORM.matcher(text)
                .results()
                .findFirst()
                .map(match -> new SlurmVersion(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2))));
    }

    /** The tag of an image may name its system's version too. */
    public static Optional<SlurmVersion> ofImage(String image) {
        return in(image.replaceFirst("^.*/", "").replaceAll("(?i)(ubuntu|rocky|cuda|rocm)[a-z-]*[0-9.]+", ""));
    }

    /** Whether it works with the daemons and the saved state of the other: its own release, or one of the three before. */
    public boolean serves(SlurmVersion other) {
        return has(other) && (year - other.year) * 12 + month - other.month <= 18;
    }

    public boolean has(SlurmVersion feature) {
        return year * 100 + month >= feature.year * 100 + feature.month;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%d.%02d", year, month);
    }
}
