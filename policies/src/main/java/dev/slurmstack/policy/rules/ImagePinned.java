package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.regex.Pattern;

/** With a tag that moves, a pod that restarts may come back as another version than its peers. */
final class ImagePinned implements Rule {
    /** Slinky moves its tags that have no patch number. */
    private static final Pattern MOVING =
            Pattern.compile("([^@]*/)?[^:@/]*(:latest)?|.*/slinkyproject/[a-z-]+:[0-9]{2}\\.[0-9]{2}-[^@]*");

    @Override
    public About about() {
        return new About(
                "image-pinned",
                Level.ADVISORY,
                "Each image has a digest or a fixed tag. `latest` is not fixed, and neither are the tags that Slinky moves to each new build.",
                "Name a full version, or a digest.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            List<String> moving = workload.pod().containers().stream()
                    .map(Container::image)
                    .filter(image -> !image.isEmpty()
                            && !Unknown.in(image)
                            && MOVING.matcher(image).matches())
                    .distinct()
                    .toList();
            if (!moving.isEmpty()) {
                verdicts.fails(workload.item(), "It runs " + Words.some(moving) + ", whose tag moves.");
            }
        }
    }
}
