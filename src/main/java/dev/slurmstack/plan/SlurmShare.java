package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.spec.Sections;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What features add to the Slurm release, apart from its pods. The user's own settings and raw values come after it.
 *
 * @param flags by setting, a flag that joins the user's list
 * @param plugins lines of plugstack.conf
 * @param values more of the chart's values
 * @param wanted more for the keeper and the gate to know
 * @param afterLoginStarts scripts for the login container's postStart hook
 */
public record SlurmShare(
        Map<String, String> settings,
        Map<String, String> flags,
        Map<String, String> files,
        List<String> plugins,
        Map<String, String> prologs,
        ObjectNode values,
        ObjectNode wanted,
        List<String> afterLoginStarts) {

    static SlurmShare of(Site site) {
        var share = new SlurmShare(
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new TreeMap<>(),
                new ArrayList<>(),
                new TreeMap<>(),
                obj(),
                obj(),
                new ArrayList<>());
        Sections.all(Feature.class).forEach(feature -> feature.addToSlurm(site, share));
        return share;
    }
}
