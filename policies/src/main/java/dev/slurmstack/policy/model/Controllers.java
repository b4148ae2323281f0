package dev.slurmstack.policy.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.slurmstack.kube.RoleRights;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the pods of a user's chart may do once they run. Their code cannot be read, so the chart's roles are the bound. */
public final class Controllers {
    private final Map<String, List<RoleRights>> rightsByRelease;
    private final boolean mayLabelNodes;

    public Controllers(ObjectLookup lookup) {
        rightsByRelease = Stream.of("Role", "ClusterRole")
                .flatMap(kind -> lookup.ofKind(kind).stream())
                .filter(role -> role.origin().isUsersChart())
                .collect(groupingBy(
                        role -> role.origin().owner(), mapping(role -> new RoleRights(role.object()), toList())));
        mayLabelNodes = rightsByRelease.values().stream().flatMap(List::stream).anyMatch(RoleRights::labelsNodes);
    }

    /** Whether a controller of the same release may make pods. */
    public boolean mayMakePods(Origin origin) {
        return rightsOf(origin).anyMatch(RoleRights::makesPods);
    }

    /** Whether a controller of the same release may make an object of that kind. */
    public boolean mayMake(Origin origin, String kind) {
        return rightsOf(origin).anyMatch(rights -> rights.creates(kind));
    }

    /** Whether a controller of any release may label nodes, as one that discovers hardware does. */
    public boolean mayLabelNodes() {
        return mayLabelNodes;
    }

    private Stream<RoleRights> rightsOf(Origin origin) {
        return origin.isUsersChart()
                ? rightsByRelease.getOrDefault(origin.owner(), List.of()).stream()
                : Stream.empty();
    }
}
