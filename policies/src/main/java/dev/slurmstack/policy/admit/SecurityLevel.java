package dev.slurmstack.policy.admit;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A level of the Pod Security Standards, as a namespace's labels set it.
 *
 * @param minor the release of Kubernetes whose wording of the level applies
 */
public record SecurityLevel(String name, int minor) {
    public static final String PREFIX = "pod-security.kubernetes.io/";

    private static final String RESTRICTED = "restricted";
    private static final List<String> LEVELS = List.of("privileged", "baseline", RESTRICTED);
    private static final Pattern VERSION = Pattern.compile("v1\\.(0|[1-9][0-9]{0,8})");

    /**
     * Empty where the mode allows everything.
     *
     * @param mode {@code enforce} or {@code warn}
     */
    public static Optional<SecurityLevel> of(Map<String, String> labels, String mode, int serverMinor) {
        String version = labels.getOrDefault(PREFIX + mode + "-version", "");
        Matcher pinned = VERSION.matcher(version);
        int minor = pinned.matches() ? Math.min(serverMinor, Integer.parseInt(pinned.group(1))) : serverMinor;
        return Optional.ofNullable(labels.get(PREFIX + mode))
                .filter(name -> LEVELS.indexOf(name) > 0 && !Unknown.in(version))
                .map(name -> new SecurityLevel(name, minor));
    }

    /** Why the API server would refuse a namespace with these labels. */
    static List<String> faults(Map<String, String> labels) {
        List<String> faults = new ArrayList<>();
        for (String mode : List.of("enforce", "warn", "audit")) {
            String level = labels.getOrDefault(PREFIX + mode, RESTRICTED);
            String version = labels.getOrDefault(PREFIX + mode + "-version", "latest");
            if (!LEVELS.contains(level) && !Unknown.in(level)) {
                faults.add("Its label " + PREFIX + mode + " is " + level + ". " + Suggest.sentence(level, LEVELS));
            }
            if (!version.equals("latest") && !VERSION.matcher(version).matches() && !Unknown.in(version)) {
                faults.add("Its label " + PREFIX + mode + "-version is " + version
                        + ", and must be latest or like v1.34.");
            }
        }
        return faults;
    }

    public boolean isRestricted() {
        return name.equals(RESTRICTED);
    }

    /** What the pod sets, and must not. */
    public List<String> forbidden(Pod pod) {
        return new SecurityChecks(pod, this).forbidden();
    }

    /** What the pod must set, and does not. */
    public List<String> lacking(Pod pod) {
        return isRestricted() ? new SecurityChecks(pod, this).lacking() : List.of();
    }
}
