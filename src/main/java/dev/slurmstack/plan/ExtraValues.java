package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.Set;

/**
 * Extras as the Slurm chart takes them.
 *
 * @param scripts the ConfigMap of their steps: an object of our own, and not a chart value, so that no template ever reads a script
 */
public record ExtraValues(SlurmPod.Kind kind, String scripts, Extras extras) {
    static final String USERS_SCRIPT = "init.sh";
    private static final String STEPS = "/opt/slurmstack/steps";
    private static final int EXECUTABLE = 0555;

    public void declareScripts(Scope scope, String suffix, String namespace) {
        if (!extras.steps().isEmpty()) {
            scope.object(suffix, KubeObject.configMap(namespace, scripts, extras.steps()));
        }
    }

    public ObjectNode toJson() {
        ObjectNode parts = extras.plus(scriptMounts()).parts();
        boolean hasSteps = parts.has("steps");
        ObjectNode container = obj(
                "volumeMounts", parts.path("mounts"),
                "ports", parts.path("ports"),
                "command", Json.when(hasSteps, Scripts.command(Scripts.class, "run-init.sh")),
                "startupProbe", Json.when(hasSteps, startupProbe()));
        ObjectNode pod = obj(
                "volumes",
                parts.path("volumes"),
                "initContainers",
                parts.path("initContainers"),
                "containers",
                parts.path("sidecars"));
        // Editing a ConfigMap restarts nothing.
        ObjectNode readOnce = obj("steps", parts.path("steps"), "texts", parts.path("texts"));
        ObjectNode metadata = obj("annotations", obj("slurmstack.dev/scripts", Json.digest(readOnce)));
        return Json.merge(
                obj(
                        kind.daemon,
                        container,
                        "podSpec",
                        Json.unlessEmpty(pod),
                        "metadata",
                        Json.when(!readOnce.isEmpty(), metadata)),
                parts.path("values"));
    }

    private Extras scriptMounts() {
        Set<String> steps = extras.steps().keySet();
        VolumeBuilder all = Extras.configMap(scripts)
                .editConfigMap()
                .withDefaultMode(EXECUTABLE)
                .endConfigMap();
        VolumeBuilder one = new VolumeBuilder(all.build())
                .editConfigMap()
                .addNewItem()
                .withKey(USERS_SCRIPT)
                .withPath(USERS_SCRIPT)
                .endItem()
                .endConfigMap();
        // slurmctld's user cannot enter the image's /root, so there the volume covers the whole folder.
        VolumeMountBuilder where = kind == SlurmPod.Kind.CONTROLLER
                ? Extras.at("init-script", "/root")
                : Extras.at("init-script", "/root/" + USERS_SCRIPT).withSubPath(USERS_SCRIPT);
        return Extras.mounted(all, Extras.at("init-steps", STEPS).withReadOnly(true))
                .onlyIf(!steps.stream().allMatch(USERS_SCRIPT::equals))
                .plus(Extras.mounted(one, where.withReadOnly(true)).onlyIf(steps.contains(USERS_SCRIPT)));
    }

    /** Half an hour in place of the operator's minute. An override must repeat the handler. */
    private io.fabric8.kubernetes.api.model.Probe startupProbe() {
        var probe = new ProbeBuilder().withPeriodSeconds(10).withFailureThreshold(180);
        return kind == SlurmPod.Kind.LOGIN
                ? probe.withNewTcpSocket()
                        .withNewPort(kind.daemon)
                        .endTcpSocket()
                        .build()
                : probe.withNewHttpGet()
                        .withPath("/livez")
                        .withNewPort(kind.daemon)
                        .endHttpGet()
                        .build();
    }
}
