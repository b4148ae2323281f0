package dev.slurmstack.kube;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Well-known label keys, and the syntax of labels. */
public final class Labels {
    public static final String HOSTNAME = "kubernetes.io/hostname";
    public static final String OS = "kubernetes.io/os";
    public static final String ARCH = "kubernetes.io/arch";
    public static final String ZONE = "topology.kubernetes.io/zone";
    public static final String REGION = "topology.kubernetes.io/region";
    public static final String INSTANCE_TYPE = "node.kubernetes.io/instance-type";
    public static final String APP = "app.kubernetes.io/name";
    public static final String INSTANCE = "app.kubernetes.io/instance";
    public static final String COMPONENT = "app.kubernetes.io/component";
    public static final String POOL = "slurmstack.dev/pool";
    public static final String ROLE = "slurmstack.dev/role";
    public static final String EFA = "slurmstack.dev/efa";

    private static final String NAME = "[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?";
    private static final Pattern KEY = Pattern.compile("([a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/)?" + NAME);
    private static final Pattern VALUE = Pattern.compile("(" + NAME + ")?");

    private Labels() {}

    /** Why the API server would refuse this pair, as a label or as a taint. */
    public static Optional<String> fault(String key, String value) {
        String rule = "Use at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";
        if (!KEY.matcher(key).matches()) {
            return Optional.of(
                    "\"" + key + "\" is not a valid key. " + rule + ", after an optional prefix such as example.com/.");
        }
        return VALUE.matcher(value).matches()
                ? Optional.empty()
                : Optional.of("\"" + value + "\" is not a valid value. " + rule + ".");
    }

    public static boolean contain(Map<String, String> labels, Map<String, String> wanted) {
        return labels.entrySet().containsAll(wanted.entrySet());
    }

    public static String describe(Map<String, String> labels) {
        return new TreeMap<>(labels).entrySet().stream().map(Object::toString).collect(joining(","));
    }
}
