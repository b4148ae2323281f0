package dev.slurmstack.charts;

import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The profile of a chart whose workloads are all {@link ChartPod}s. */
interface ConventionalProfile extends Profile {
    List<ChartPod> pods(Release release);

    @Override
    default List<KubeObject> objects(Release release) {
        return pods(release).stream()
                .filter(pod -> pod.isEnabled(release))
                .map(pod -> pod.render(release))
                .toList();
    }

    @Override
    default Map<String, String> placementPaths(Release release) {
        return pods(release).stream().collect(Collectors.toMap(pod -> pod.kind() + "/" + pod.name(), ChartPod::path));
    }
}
