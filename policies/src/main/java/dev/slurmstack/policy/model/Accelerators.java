package dev.slurmstack.policy.model;

import dev.slurmstack.kube.Resources;
import java.util.regex.Pattern;

/** Tells accelerators from other extended resources, such as network cards. */
public final class Accelerators {
    private static final Pattern NAME = Pattern.compile("(?i).*/(gpu|neuron(device)?|npu|ascend[^/]*|gaudi|tpu)");
    private static final Pattern PART = Pattern.compile("(?i).*(core|mem(ory)?)");

    private Accelerators() {}

    public static Resources in(Resources resources) {
        return resources.only(name -> name.contains("/")
                && resources.get(name) > 0
                && NAME.matcher(name).matches()
                && !PART.matcher(name).matches());
    }

    public static long count(Resources resources) {
        return in(resources).amounts().values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
