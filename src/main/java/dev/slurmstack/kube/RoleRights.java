package dev.slurmstack.kube;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import java.util.Locale;
import java.util.Set;

/** What a Role or ClusterRole lets a controller do. Any other object lets it do nothing. */
public record RoleRights(KubeObject role) {
    private static final Set<String> WITH_PODS = Set.of("pods", "deployments", "statefulsets", "daemonsets", "jobs");

    /** Whether it may make pods, or what makes them. */
    public boolean makesPods() {
        return grants(Set.of("create"), WITH_PODS);
    }

    public boolean creates(String kind) {
        return grants(Set.of("create"), Set.of(kind.toLowerCase(Locale.ROOT) + "s"));
    }

    public boolean labelsNodes() {
        return role.kind().equals("ClusterRole") && grants(Set.of("patch", "update"), Set.of("nodes"));
    }

    /** A role that is there to be added to the roles of people says nothing of a controller. */
    private boolean grants(Set<String> verbs, Set<String> resources) {
        return role.kind().matches("(Cluster)?Role")
                && role.labels().keySet().stream().noneMatch(label -> label.contains("/aggregate-to-"))
                && Json.items(role.json().path("rules")).stream()
                        .filter(rule ->
                                !rule.has("apiGroups") || names(rule.path("apiGroups"), Set.of("", "apps", "batch")))
                        .anyMatch(rule -> names(rule.path("verbs"), verbs) && names(rule.path("resources"), resources));
    }

    private static boolean names(JsonNode list, Set<String> wanted) {
        return Json.texts(list).stream().anyMatch(name -> name.equals("*") || wanted.contains(name));
    }
}
