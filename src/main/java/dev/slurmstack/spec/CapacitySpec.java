package dev.slurmstack.spec;

import dev.slurmstack.data.BadInput;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** How a pool's instances are bought. */
@Shorthand
public record CapacitySpec(
        @Key("Uses On-Demand instances. This is the default.")
        boolean onDemand,

        @Key("Uses Spot instances, which AWS may take back with two minutes' notice.")
        boolean spot,

        @Key(
                value = "The id of an On-Demand Capacity Reservation to launch the nodes in.",
                form = Form.RESERVATION,
                late = true)
        Optional<String> reservation,

        @Key(value = "The name of the reservation's placement group, if it is in one.", form = Form.LINE, late = true)
        Optional<String> placementGroup,

        @Key(value = "The id of a Capacity Block to launch the nodes in.", form = Form.RESERVATION, late = true)
        Optional<String> block,

        @Key(
                "When the block starts, such as 2027-01-04T11:30:00Z. A date alone means 11:30 UTC. The pool has no node before then.")
        Optional<Instant> start,

        @Key(
                "When the block ends. EKS empties the pool 40 minutes earlier, and Slurm starts no job that would run past that.")
        Optional<Instant> end) {

    /** The reservation or the block that instances are launched into. */
    public Optional<String> target() {
        return reservation.or(() -> block);
    }

    public boolean hasEnded(Instant now) {
        return end.filter(now::isAfter).isPresent();
    }

    public boolean liesAhead(Instant now) {
        return start.filter(now::isBefore).isPresent();
    }

    static Instant parseTime(String text) {
        try {
            return OffsetDateTime.parse(
                            text.length() == "2027-01-04".length() ? text + "T11:30:00Z" : text.replaceFirst(" ", "T"))
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw new BadInput("\"" + text
                    + "\" is not a time with its zone. Write it as 2027-01-04T11:30:00Z, or as 2027-01-04.");
        }
    }
}
