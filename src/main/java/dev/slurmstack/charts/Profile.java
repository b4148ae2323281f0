package dev.slurmstack.charts;

import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Map;

/** What a pinned chart causes, written down so that checks work without the chart. Tests hold it against the chart. */
public interface Profile {
    Chart chart();

    /** The objects that lead to pods, and those that the pods need. */
    List<KubeObject> objects(Release release);

    /** What its pods need, and make for themselves once they run. */
    default List<KubeObject> madeByItsPods(Release release) {
        return List.of();
    }

    /** For each {@code Kind/name} that leads to pods, the values path under which its placement is set. */
    Map<String, String> placementPaths(Release release);

    /** Values that add or change pods in ways that the profile does not know: when set, or with {@code =false} when off. */
    List<String> beyondProfile();
}
