package dev.slurmstack.charts;

import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Slinky's kinds with no schema: enough for a rehearsal's API server to hold the custom resources. */
final class SlinkyCrdsProfile implements Profile {
    @Override
    public Chart chart() {
        return Pins.SLINKY_CRDS;
    }

    @Override
    public List<KubeObject> objects(Release release) {
        return Stream.of("Accounting", "Controller", "LoginSet", "NodeSet", "RestApi", "Token")
                .map(kind -> Definitions.schemaless(Slinky.GROUP, Slinky.VERSION, kind))
                .toList();
    }

    @Override
    public Map<String, String> placementPaths(Release release) {
        return Map.of();
    }

    @Override
    public List<String> beyondProfile() {
        return List.of();
    }
}
