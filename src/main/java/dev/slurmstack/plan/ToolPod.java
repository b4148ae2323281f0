package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A pod of our own, with no privilege. It runs the stock login image, which has bash, Python, kubectl and Slurm's
 * commands, and which the service nodes pull anyway.
 */
record ToolPod(
        String account,
        int uid,
        List<String> command,
        Map<String, String> environment,
        Resources requests,
        Extras extras) {
    static final int NOBODY = 65534;

    /** @param own the container's name, and whatever else is particular to it */
    ObjectNode spec(Site site, ObjectNode own) {
        Extras all = Extras.mounted("tmp", obj("emptyDir", obj()), obj("mountPath", "/tmp"))
                .plus(extras);
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("HOME", "/tmp");
        ObjectNode container = obj(
                "image", Pins.slurmImage("login"),
                "command", command,
                "env", Scripts.environment(variables),
                "resources", requests.asRequests(),
                "securityContext",
                        obj(
                                "allowPrivilegeEscalation",
                                false,
                                "readOnlyRootFilesystem",
                                true,
                                "capabilities",
                                obj("drop", arr("ALL"))),
                "volumeMounts", all.mounts());
        return Json.merge(
                site.placement().toJson(),
                obj(
                        "serviceAccountName", account,
                        "securityContext",
                                obj(
                                        "runAsNonRoot",
                                        true,
                                        "runAsUser",
                                        uid,
                                        "runAsGroup",
                                        uid,
                                        "seccompProfile",
                                        obj("type", "RuntimeDefault")),
                        "containers", arr(Json.merge(own, container)),
                        "volumes", all.volumes()));
    }
}
