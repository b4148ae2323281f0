package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.declare.Scope;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** The Job that takes a new release of Slurm to the database and the controller before Helm changes the rest. */
final class UpgradePlan {
    private static final String JOB = "slurm-upgrade";

    /** slurmdbd may convert its tables for that long. */
    private static final Duration PATIENCE = Duration.ofHours(3);

    private UpgradePlan() {}

    static void declare(Scope scope, Site site, Release slurm) {
        var mirror = new Mirror(site.spec().images());
        ObjectNode images = obj();
        new TreeMap<>(Map.of("slurmdbd", "accounting", "slurmctld", "controller")).forEach((daemon, role) -> {
            JsonNode image = slurm.values().path(role).path(daemon).path("image");
            if (image.isTextual() || image.has("repository")) {
                images.put(daemon, mirror.target(Release.image(image)));
            }
        });
        new Rbac(scope, site.namespace(), JOB)
                .declared("upgrade-account")
                .mayInNamespace(
                        "upgrade",
                        Rbac.rule("", "pods", "list delete"),
                        Rbac.rule(Slinky.GROUP, "accountings", "get patch", Names.SLURM_RELEASE),
                        Rbac.rule(Slinky.GROUP, "controllers", "get patch", Names.SLURM_RELEASE));
        new WaitingJob(JOB, "upgrade", PATIENCE, Map.of("IMAGES", images.toString())).declare(scope, site, false);
    }
}
