package dev.slurmstack.eks;

import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The Nodes that a managed node group becomes. */
public final class ManagedNodes {
    /** The API's spelling of each taint effect. */
    public static final Map<String, String> EFFECTS =
            Map.of("NoSchedule", "NO_SCHEDULE", "NoExecute", "NO_EXECUTE", "PreferNoSchedule", "PREFER_NO_SCHEDULE");

    /** The inputs of a node group whose change replaces it. */
    public static final Set<String> REPLACING = Set.of(
            "amiType",
            "capacityType",
            "instanceTypes",
            "diskSize",
            "subnetIds",
            "nodeRoleArn",
            "clusterName",
            "nodeGroupName",
            "nodeGroupNamePrefix",
            "launchTemplate.id");

    /** The inputs whose change keeps the group, and replaces its nodes a few at a time. */
    public static final List<String> ROLLING = List.of("launchTemplate", "releaseVersion", "version");

    /** A tag that names a group's zones, where its subnets are not in the program. */
    public static final String ZONES_TAG = "slurmstack:zones";

    private ManagedNodes() {}

    /** The labels that the kubelet and EKS add to the group's own. */
    public static Map<String, String> labels(InstanceType type, String capacityType, Map<String, String> own) {
        Map<String, String> labels = new TreeMap<>(own);
        String arch = type.arm() ? "arm64" : "amd64";
        labels.putAll(Map.of(
                Labels.OS,
                "linux",
                Labels.ARCH,
                arch,
                Labels.INSTANCE_TYPE,
                type.name(),
                "beta.kubernetes.io/os",
                "linux",
                "beta.kubernetes.io/arch",
                arch,
                "beta.kubernetes.io/instance-type",
                type.name(),
                "eks.amazonaws.com/capacityType",
                capacityType));
        return labels;
    }

    public static String regionOf(String zone) {
        return zone.substring(0, zone.length() - 1);
    }

    /** Why EKS would refuse the label on a node group. */
    public static Optional<String> labelFault(String key, String value) {
        if (Stream.of("kubernetes.io/", "k8s.io/", "eks.amazonaws.com/").anyMatch(key::contains)) {
            return Optional.of("EKS keeps the prefix of the label " + key + " for itself. Use a prefix of your own.");
        }
        if (key.length() > 63 || value.isEmpty()) {
            return Optional.of("EKS needs the key and the value of the label " + key
                    + " to have 1 to 63 characters each. Change it.");
        }
        return Labels.fault(key, value);
    }

    public static Optional<String> taintFault(Taint taint) {
        return taint.key().length() > 63
                ? Optional.of("the AWS provider takes a taint key of at most 63 characters, unlike " + taint.key()
                        + ". Shorten it.")
                : Labels.fault(taint.key(), taint.value());
    }
}
