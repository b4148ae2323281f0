package dev.slurmstack.eks;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Which version a managed add-on gets. AWS's default for one Kubernetes version moves with time, so following it would
 * show as drift and restart daemons in any update. The choice is made once for each Kubernetes version instead, and is
 * kept in a tag on the add-on.
 */
public final class AddonVersions {
    /** Its value has both versions, so that an update which sets the tag and then fails is tried again. */
    public static final String TAG = "slurmstack.dev/versions";

    /** In the tag, in place of a version that the stack pins. A pin that EKS rejects must not outlive its removal. */
    public static final String PINNED = "pinned";

    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

    /** An add-on as EKS has it now. */
    public record Installed(String version, Map<String, String> tags) {}

    private AddonVersions() {}

    public static String tagValue(String kubernetes, String version) {
        return kubernetes + " " + version;
    }

    /** The version that holds for this Kubernetes version, if one has been chosen. */
    public static Optional<String> settled(String addon, Installed installed, String kubernetes) {
        String prefix = tagValue(kubernetes, "");
        if (installed.tags().containsKey(TAG)) {
            return Optional.of(installed.tags().get(TAG))
                    .filter(tag -> tag.startsWith(prefix))
                    .map(tag -> tag.substring(prefix.length()))
                    .map(chosen -> chosen.equals(PINNED) ? installed.version() : chosen);
        }
        // One from before the tag stays as it is. Only kube-proxy's number shows that the control plane has left it
        // behind.
        return Optional.of(installed.version())
                .filter(version ->
                        !addon.equals(Addon.KUBE_PROXY.addonName()) || version.startsWith("v" + kubernetes + "."));
    }

    /** For a new Kubernetes version: AWS's default, unless that would be a step back. */
    public static String next(Optional<Installed> installed, String awsDefault) {
        return installed
                .map(Installed::version)
                .filter(version -> Arrays.compare(numbers(version), numbers(awsDefault)) > 0)
                .orElse(awsDefault);
    }

    private static long[] numbers(String version) {
        return NUMBER.matcher(version)
                .results()
                .mapToLong(number -> Long.parseLong(number.group()))
                .toArray();
    }
}
