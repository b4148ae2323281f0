package dev.slurmstack.policy.rules;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The API server takes any text as an image, and the kubelet then holds the pod in InvalidImageName. */
final class ImageNames implements Rule {
    private static final Set<String> DAEMONS = Set.of("slurmctld", "slurmd", "login", "slurmdbd", "slurmrestd");
    private static final int MOST_LETTERS = 1024;
    private static final String LABEL = "[A-Za-z0-9]++(?:-++[A-Za-z0-9]++)*+";
    private static final String PART = "[a-z0-9]++(?:(?:__|[._]|-++)[a-z0-9]++)*+";

    /** The grammar of distribution/reference. */
    private static final Pattern REFERENCE =
            Pattern.compile("(?:(?:" + LABEL + "(?:\\." + LABEL + ")*+|\\[[A-Fa-f0-9:]++])(?::[0-9]++)?/)?"
                    + PART + "(?:/" + PART + ")*+(?::\\w[\\w.-]{0,127})?"
                    + "(?:@(?:sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}))?");

    /** Something may fill it in before it is applied. */
    private static final Pattern PLACEHOLDER = Pattern.compile(".*[$<{].*|[A-Z_]+");

    @Override
    public About about() {
        return new About(
                "image-name",
                Level.MANDATORY,
                "Each image has a name that a kubelet can parse. No Slurm daemon is given Slinky's image for a different daemon.",
                "Write HOST/PATH:TAG or HOST/PATH@sha256:DIGEST, with no scheme and with the path in lower case.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            if (workload.item().madeFrom().isPresent()) {
                workload.pod().containers().forEach(container -> checkRole(workload, container, verdicts));
            }
            workload.pod().containers().stream()
                    .map(Container::image)
                    .distinct()
                    .filter(image -> !image.isEmpty() && !Unknown.in(image) && !isReference(image))
                    .forEach(image -> verdicts.certainIf(
                                    workload.item().madeFrom().isPresent()
                                            || !PLACEHOLDER.matcher(image).matches())
                            .fails(
                                    workload.item(),
                                    "Its image \"" + Words.visible(image) + "\" " + fault(image)
                                            + ", so its pods stay in InvalidImageName."));
        }
    }

    /** Each of Slinky's images has only its own daemon, and an entrypoint that starts it. */
    private static void checkRole(Workload workload, Container container, Verdicts verdicts) {
        String role = container.image().replaceFirst(".*/([a-z]*).*", "$1");
        if (DAEMONS.contains(container.name())
                && DAEMONS.contains(role)
                && !role.equals(container.name())
                && Slinky.isStock(container.image())) {
            verdicts.fails(
                    workload.item(),
                    "Its " + container.name() + " runs " + container.image() + ", which is the image of " + role + ".",
                    "Use Slinky's " + container.name() + " image, or one that is built on it.");
        }
    }

    private static boolean isReference(String image) {
        return image.length() <= MOST_LETTERS && REFERENCE.matcher(image).matches();
    }

    private static String fault(String image) {
        if (image.contains("://")) {
            return "starts with a scheme";
        }
        return isReference(image.toLowerCase(Locale.ROOT))
                ? "has a capital letter outside its host and its tag"
                : "is no image's name";
    }
}
