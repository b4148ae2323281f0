package dev.slurmstack.charts;

import dev.slurmstack.kube.KubeObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code slurm} chart makes no pod itself: it renders custom resources, and the files that they refer to. */
final class SlurmProfile implements Profile {
    @Override
    public Chart chart() {
        return Pins.SLURM;
    }

    @Override
    public List<KubeObject> objects(Release release) {
        return new SlurmChartObjects(release).all();
    }

    @Override
    public Map<String, String> placementPaths(Release release) {
        String name = release.fullName(chart().name());
        Map<String, String> paths = new HashMap<>(Map.of(
                "Controller/" + name, "controller.podSpec",
                "RestApi/" + name, "restapi.podSpec",
                "Accounting/" + name, "accounting.podSpec"));
        release.values()
                .path("loginsets")
                .fieldNames()
                .forEachRemaining(
                        key -> paths.put("LoginSet/" + name + "-login-" + key, "loginsets." + key + ".podSpec"));
        release.values()
                .path("nodesets")
                .fieldNames()
                .forEachRemaining(
                        key -> paths.put("NodeSet/" + name + "-worker-" + key, "nodesets." + key + ".podSpec"));
        return paths;
    }

    @Override
    public List<String> beyondProfile() {
        return List.of(
                "extraObjects",
                "vendor.google.a3mega",
                "vendor.nvidia.dcgm.enabled",
                "jwksKeys.enabled",
                "priorityClass.enabled");
    }
}
