package dev.slurmstack.eks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import java.time.Duration;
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

    /** A tag with the fewest and the most nodes of a group that scales, as {@code 0-16}. */
    public static final String RANGE_TAG = "slurmstack:size";

    /** A tag with the time at which a group's Capacity Block ends. */
    public static final String BLOCK_END_TAG = "slurmstack:block-end";

    /** With a resource's name, a tag that tells Cluster Autoscaler how much of it a node has. */
    public static final String RESOURCE_TAG = "k8s.io/cluster-autoscaler/node-template/resources/";

    /** The resources that need no such tag. */
    public static final Set<String> AUTOSCALER_KNOWS =
            Set.of(Resources.CPU, Resources.MEMORY, Resources.PODS, "nvidia.com/gpu");

    /** EKS's quota for one group. */
    public static final int MOST_THAT_SCALE = 450;

    /** EKS empties a block's group this long before the block ends. */
    public static final Duration BLOCK_EMPTIED_BEFORE = Duration.ofMinutes(40);

    public record Range(int least, int most) {}

    private ManagedNodes() {}

    /** From the inputs of a node group; empty unless it is one of ours that scales. */
    public static Optional<Range> range(JsonNode group) {
        return Optional.of(group.path("tags").path(RANGE_TAG).asText())
                .filter(tag -> tag.matches("[0-9]{1,4}-[0-9]{1,4}"))
                .map(tag -> tag.split("-"))
                .map(ends -> new Range(Integer.parseInt(ends[0]), Integer.parseInt(ends[1])));
    }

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
