package dev.slurmstack.policy.model;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the pods of a chart may do once they run. Their code cannot be read, so the chart's roles are the bound. */
public final class Controllers {
    private static final Set<String> WITH_PODS = Set.of("pods", "deployments", "statefulsets", "daemonsets", "jobs");

    private final Map<String, List<Item>> rolesByRelease;
    private final boolean mayLabelNodes;

    public Controllers(ObjectLookup lookup) {
        List<Item> roles = Stream.of("Role", "ClusterRole")
                .flatMap(kind -> lookup.ofKind(kind).stream())
                .filter(role -> role.origin().isUsersChart())
                .toList();
        rolesByRelease = roles.stream().collect(groupingBy(role -> role.origin().owner()));
        mayLabelNodes = roles.stream()
                .map(Item::object)
                .anyMatch(role ->
                        role.kind().equals("ClusterRole") && grants(role, Set.of("patch", "update"), Set.of("nodes")));
    }

    /** Whether the role lets its holder make pods, or what makes them. */
    public static boolean makesPods(KubeObject role) {
        return role.kind().matches("(Cluster)?Role") && grants(role, Set.of("create"), WITH_PODS);
    }

    /** Whether a controller of the same release may make pods. */
    public boolean mayMakePods(Origin origin) {
        return rolesOf(origin).anyMatch(Controllers::makesPods);
    }

    /** Whether a controller of the same release may make an object of that kind. */
    public boolean mayMake(Origin origin, String kind) {
        return rolesOf(origin).anyMatch(role -> creates(role, kind));
    }

    public static boolean creates(KubeObject role, String kind) {
        return grants(role, Set.of("create"), Set.of(kind.toLowerCase(Locale.ROOT) + "s"));
    }

    /** Whether a controller of any of the user's charts may label nodes, as one that discovers hardware does. */
    public boolean mayLabelNodes() {
        return mayLabelNodes;
    }

    private Stream<KubeObject> rolesOf(Origin origin) {
        return origin.isUsersChart()
                ? rolesByRelease.getOrDefault(origin.owner(), List.of()).stream()
                        .map(Item::object)
                : Stream.empty();
    }

    /** A role that is there to be added to the roles of people says nothing of a controller. */
    private static boolean grants(KubeObject role, Set<String> verbs, Set<String> resources) {
        return role.metadata()
                        .path("labels")
                        .propertyStream()
                        .noneMatch(label -> label.getKey().contains("/aggregate-to-"))
                && Json.items(role.json().path("rules")).stream()
                        .filter(rule -> names(rule.path("apiGroups"), Set.of("", "apps", "batch")))
                        .anyMatch(rule -> names(rule.path("verbs"), verbs) && names(rule.path("resources"), resources));
    }

    private static boolean names(JsonNode list, Set<String> wanted) {
        return Json.texts(list).stream().anyMatch(name -> name.equals("*") || wanted.contains(name));
    }
}
