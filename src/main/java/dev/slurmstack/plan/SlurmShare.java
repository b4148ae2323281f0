package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.spec.Sections;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What features add to the Slurm release, apart from its pods. The user's own settings and raw values come after it.
 *
 * @param flags by setting, flags that join the user's list
 * @param plugins lines of plugstack.conf
 * @param values more of the chart's values
 * @param wanted more for the keeper and the gate to know
 * @param afterLoginStarts scripts for the login container's postStart hook
 * @param keeperPorts those on which the keeper listens, by the variable that tells it each
 * @param slurmdbdSettings lines of slurmdbd.conf
 */
public record SlurmShare(
        Map<String, String> settings,
        Map<String, String> flags,
        Map<String, String> files,
        List<String> plugins,
        Map<String, String> prologs,
        Map<String, String> epilogs,
        ObjectNode values,
        ObjectNode wanted,
        List<String> afterLoginStarts,
        Set<PolicyRule> keeperMay,
        Set<PolicyRule> keeperMayInCluster,
        Map<String, Integer> keeperPorts,
        Map<String, String> slurmdbdSettings) {

    static SlurmShare of(Site site) {
        var share = new SlurmShare(
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new TreeMap<>(),
                new ArrayList<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                obj(),
                obj(),
                new ArrayList<>(),
                new LinkedHashSet<>(),
                new LinkedHashSet<>(),
                new TreeMap<>(),
                new TreeMap<>());
        Sections.all(Feature.class).forEach(feature -> feature.addToSlurm(site, share));
        return share;
    }

    /** More for the keeper to know of one pool. */
    public ObjectNode wantedOf(Pool pool) {
        return wanted.withObjectProperty("pools").withObjectProperty(pool.name());
    }

    /** Lets it cordon a Node, and delete the pod of a worker that has no job. */
    public void keeperMayEndNodes() {
        keeperMay.add(Rbac.rule("", "pods", "delete"));
        keeperMayInCluster.add(Rbac.rule("", "nodes", "get list patch"));
    }
}
