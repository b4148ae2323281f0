package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import java.util.Map;

/** What Pyxis needs on login and on the workers: local disk for the images that it unpacks. */
final class PyxisPlan {
    private static final String SCRATCH = "/var/tmp";

    private PyxisPlan() {}

    /** @param others what the pod has already, which may be a disk of the user's at that path */
    static Extras extras(Site site, Role.Kind kind, Extras others) {
        if (!site.spec().pyxis() || kind == Role.Kind.CONTROLLER) {
            return Extras.NONE;
        }
        Extras step = Extras.step(
                "15-enroot.sh",
                Scripts.with(
                        Map.of("TASK_PROLOG", VisibleDevices.isNeeded(site) ? VisibleDevices.TASK_PROLOG : ""),
                        "enroot-paths.sh"));
        return others.mounts().stream()
                        .anyMatch(mount -> mount.path("mountPath").asText().equals(SCRATCH))
                ? step
                : step.plus(Extras.mounted("enroot", obj("emptyDir", obj()), obj("mountPath", SCRATCH)));
    }
}
