package dev.slurmstack.placing;

import dev.slurmstack.charts.Release;
import java.util.Optional;

/**
 * A release as it is sent, and the room that its pods take.
 *
 * @param notHad why its chart could not be read. The rest is then a guess, which must not be sent.
 */
public record Placed(Release release, Room room, Optional<String> notHad) {}
