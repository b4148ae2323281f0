package dev.slurmstack.policy.read;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A Pulumi resource with the inputs that its provider gets.
 *
 * @param id empty until it exists
 * @param dependencies for each input, the URNs of the resources whose outputs it uses
 */
public record SentResource(
        String urn, String type, String name, String id, ObjectNode inputs, Map<String, List<String>> dependencies) {
    public static final String RELEASE = "kubernetes:helm.sh/v3:Release";
    public static final String EXISTING_CLUSTER = "slurmstack:index:ExistingCluster";
    public static final String EXISTING_OBJECTS = "slurmstack:index:ExistingObjects";
    public static final String EXISTING_POOL = "slurmstack:index:ExistingNodePool";
    public static final String CLUSTER = "aws:eks/cluster:Cluster";
    public static final String NODE_GROUP = "aws:eks/nodeGroup:NodeGroup";
    public static final String ADDON = "aws:eks/addon:Addon";
    public static final String SUBNET = "aws:ec2/subnet:Subnet";
    public static final String SECURITY_GROUP = "aws:ec2/securityGroup:SecurityGroup";
    public static final String LAUNCH_TEMPLATE = "aws:ec2/launchTemplate:LaunchTemplate";

    /** A URN holds the types of a resource's parents. */
    public boolean isOurs() {
        return urn.contains("::slurmstack:index:") || urn.contains("$slurmstack:index:");
    }

    /** One of a stack's {@code releases}, or a {@code ChartRelease}. */
    public boolean isUsersRelease() {
        return urn.contains("slurmstack:index:Releases$") || urn.contains("slurmstack:index:ChartRelease$");
    }

    /** {@code NodeGroup/name}. */
    public String ref() {
        return type.substring(type.lastIndexOf(':') + 1) + "/" + name;
    }

    /**
     * The resources of a type that an input refers to. Ids are unknown in a first preview, so this goes by
     * dependency as well as by id.
     */
    public List<SentResource> linked(String input, String wantedType, List<SentResource> all) {
        List<String> urns = dependencies.getOrDefault(input, List.of());
        String written = inputs.path(input).toString();
        return all.stream()
                .filter(other -> other.type.equals(wantedType))
                .filter(other ->
                        urns.contains(other.urn) || !other.id.isEmpty() && written.contains('"' + other.id + '"'))
                .toList();
    }

    public Release asRelease() {
        String given = Json.text(inputs.path("name"));
        return Release.read(
                given.isEmpty() || Unknown.in(given)
                        ? Json.merge(inputs, obj("name", name.toLowerCase(Locale.ROOT)))
                        : inputs);
    }

    /** The object that a resource of the Kubernetes provider stands for. Patches and lists are none. */
    public Optional<KubeObject> asObject() {
        String[] token = type.split(":");
        if (token.length != 3
                || !token[0].equals("kubernetes")
                || token[1].matches("(helm\\.sh|yaml|kustomize).*")
                || token[2].matches(".*(Patch|List)")) {
            return Optional.empty();
        }
        ObjectNode defaults =
                obj("apiVersion", token[1].replaceFirst("^core/", ""), "kind", token[2], "metadata", obj("name", name));
        return Optional.of(new KubeObject(Json.merge(defaults, inputs)));
    }
}
