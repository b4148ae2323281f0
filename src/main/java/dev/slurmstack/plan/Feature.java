package dev.slurmstack.plan;

import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.Section;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a feature adds to a stack. Its class may also implement {@code Explains} and {@code Verifies}. Each method must
 * do nothing where the feature is off.
 */
public interface Feature extends Section {
    /** Its own resources. */
    default Stream<Bundle> bundles(Site site) {
        return Stream.empty();
    }

    default void addNeeds(Site site, Needs needs) {}

    /** What its pods take of each node of a worker pool, beyond the headroom. The worker gets that much less. */
    default Resources roomOn(Site site, Pool pool, Resources headroom) {
        return Resources.NONE;
    }

    default void addToSlurm(Site site, SlurmShare slurm) {}

    /** @param pod with what the stack file gives it, and nothing of any feature's */
    default Extras addToPod(Site site, SlurmPod pod) {
        return Extras.NONE;
    }

    /** Chooses a variant of a stock image. */
    default String imageSuffix(Site site, SlurmPod.Kind kind) {
        return "";
    }

    /** Settings for one of Slurm's partitions. The user's own come after them. */
    default Map<String, String> addToPartition(Site site, String partition) {
        return Map.of();
    }

    /** Shell lines that run before each task, as its user. What they print as {@code export NAME=VALUE} reaches it. */
    default String beforeEachTask(Site site) {
        return "";
    }
}
