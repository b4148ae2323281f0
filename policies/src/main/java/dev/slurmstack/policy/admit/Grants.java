package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.ObjectLookup;
import java.util.List;

/** What the pods of a cluster may add to it once they run, going by the roles that are bound. */
public final class Grants {
    public static final String GROUP = "rbac.authorization.k8s.io";

    private Grants() {}

    /** Whether some account may create such objects anywhere. */
    public static boolean mayCreate(ObjectLookup lookup, String group, String plural) {
        return lookup.ofKind(GROUP, "ClusterRoleBinding").stream()
                .map(binding -> binding.object().json())
                .filter(binding ->
                        binding.path("subjects").findValuesAsText("kind").contains("ServiceAccount"))
                .map(binding -> binding.at("/roleRef/name").asText())
                .distinct()
                .anyMatch(name -> name.equals("cluster-admin")
                        || lookup.find("", "ClusterRole", name).stream()
                                .flatMap(role -> Json.items(role.object().json().path("rules")).stream())
                                .anyMatch(rule -> lists(rule, "apiGroups", group)
                                        && lists(rule, "resources", plural)
                                        && lists(rule, "verbs", "create")));
    }

    private static boolean lists(JsonNode rule, String field, String wanted) {
        List<String> given = Json.texts(rule.path(field));
        return given.contains(wanted) || given.contains("*");
    }
}
