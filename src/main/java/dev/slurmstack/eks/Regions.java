package dev.slurmstack.eks;

import dev.slurmstack.data.TextFiles;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** AWS's regions and their zones. AWS adds to both, so what the table lacks is certainly wrong only if it could not be new. */
public final class Regions {
    /** By region, the letter of its last zone. */
    private static final Map<String, Character> LAST_ZONE = TextFiles.resource(Regions.class, "regions.tsv")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split("\t"))
            .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1].charAt(0)));

    private static final Pattern COULD_BE_NEW =
            Pattern.compile("[a-z]+(-[a-z]+)?-(central|north|south|(north|south)?(east|west))-[1-9]");

    private Regions() {}

    public static Set<String> names() {
        return LAST_ZONE.keySet();
    }

    /** Every region is named for a point of the compass, and counted from 1. */
    public static boolean couldBeNew(String region) {
        return COULD_BE_NEW.matcher(region).matches();
    }

    public static Optional<Character> lastZone(String region) {
        return Optional.ofNullable(LAST_ZONE.get(region));
    }
}
