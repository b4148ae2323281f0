package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Job that ends {@code up}. Helm does not wait for the pods of a custom resource, so nothing else would. */
final class ReadinessPlan {
    private static final int WAIT_SECONDS = 25 * 60;

    private ReadinessPlan() {}

    static Bundle of(Site site, Release slurm) {
        List<String> expected = site.workers().stream()
                .map(pool -> pool.name() + "=" + pool.nodes().size())
                .toList();
        List<String> accounts = UsersPlan.accounts(site.spec());
        Map<String, String> environment = new HashMap<>(Map.of(
                "NAMESPACE", site.namespace(),
                "CONTROLLER", Names.CONTROLLER + "." + site.namespace() + ":" + Slinky.CONTROLLER_PORT,
                "WAIT_SECONDS", Integer.toString(WAIT_SECONDS)));
        if (!accounts.isEmpty()) {
            environment.put("ACCOUNTS", String.join(" ", accounts));
        }
        ObjectNode container = obj(
                "name",
                "wait",
                "image",
                Pins.slurmImage("login"),
                "command",
                accounts.isEmpty()
                        ? Scripts.command("wait-for-slurm.sh")
                        : Scripts.command("wait-for-slurm.sh", "add-accounts.sh"),
                "args",
                expected,
                "env",
                Scripts.environment(environment),
                "resources",
                Requests.READINESS.asRequests(),
                "terminationMessagePolicy",
                "FallbackToLogsOnError",
                "volumeMounts",
                arr(obj("name", "key", "mountPath", "/etc/slurm", "readOnly", true)));
        ObjectNode pod = Json.merge(
                site.placement().toJson(),
                obj(
                        "restartPolicy",
                        "Never",
                        "automountServiceAccountToken",
                        false,
                        "containers",
                        arr(container),
                        "volumes",
                        arr(obj(
                                "name",
                                "key",
                                "secret",
                                obj("secretName", Names.SLURM_KEY_SECRET, "defaultMode", 0600)))));
        ObjectNode template = obj(
                // A Job cannot change, so new values make a new one, and it runs again.
                "metadata",
                obj(
                        "labels",
                        obj(Labels.APP, Names.READINESS_JOB),
                        "annotations",
                        obj("slurmstack.dev/values", Json.digest(slurm.values()))),
                "spec",
                pod);
        return Bundle.EMPTY.then(new Part.Manifest(
                "job",
                KubeObject.of(
                        "batch/v1",
                        "Job",
                        site.namespace(),
                        Names.READINESS_JOB,
                        obj(
                                // Makes the next `up` run a Job that failed again.
                                "metadata", obj("annotations", obj("pulumi.com/replaceUnready", "true")),
                                "spec", obj("backoffLimit", 0, "template", template)))));
    }
}
