package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The gate: the Job that ends {@code up} once jobs run. Helm does not wait for the pods of a custom resource. */
final class ReadinessPlan {
    private ReadinessPlan() {}

    /** @param earlier all that is deployed before the gate, so that any change to it is tried with a job */
    static Bundle of(Site site, List<Bundle> earlier) {
        var access = new Access(site.namespace(), Names.READINESS_JOB);
        List<Part> first = new ArrayList<>(List.of(access.serviceAccount("account")));
        first.addAll(access.inNamespace(
                "gate",
                Access.rule("", "pods", "get", "list", "patch", "delete"),
                Access.rule("", "pods/exec", "get", "create"),
                Access.rule("", "pods/log", "get"),
                Access.rule("", "events", "list"),
                Access.rule("apps", "deployments", "list"),
                Access.rule("apps", "statefulsets", "list"),
                Access.rule(Slinky.GROUP, "nodesets", "get", "list", "patch"),
                Access.only(Access.rule("", "configmaps", "get"), Names.WANTED, KeeperPlan.LEDGER),
                Access.only(Access.rule("", "services", "get"), Names.LOGIN),
                Access.only(Access.rule("batch", "jobs", "get", "patch"), Names.READINESS_JOB)));
        return Bundle.EMPTY.then(first).then(new Part.Manifest("job", job(site, digest(site, earlier))));
    }

    private static KubeObject job(Site site, String digest) {
        Map<String, String> environment = Map.of("NAMESPACE", site.namespace(), "JOB", Names.READINESS_JOB);
        ObjectNode pod = new ToolPod(
                        Names.READINESS_JOB,
                        ToolPod.NOBODY,
                        PythonCode.command("gate"),
                        environment,
                        Requests.READINESS,
                        PythonCode.mounted())
                .spec(site, obj("name", "gate", "terminationMessagePolicy", "FallbackToLogsOnError"))
                .put("restartPolicy", "Never");
        // A Job cannot change, so a new digest makes a new one, and it runs again.
        ObjectNode metadata = obj(
                "labels", obj(Labels.APP, Names.READINESS_JOB), "annotations", obj("slurmstack.dev/values", digest));
        return KubeObject.of(
                "batch/v1",
                "Job",
                site.namespace(),
                Names.READINESS_JOB,
                obj(
                        // Makes the next `up` run a Job that failed again.
                        "metadata", obj("annotations", obj("pulumi.com/replaceUnready", "true")),
                        "spec", obj("backoffLimit", 0, "template", obj("metadata", metadata, "spec", pod))));
    }

    /** Not of secrets: a digest in an annotation would let a reader test guesses. */
    private static String digest(Site site, List<Bundle> earlier) {
        ObjectNode all = obj(
                "pools",
                site.pools().stream().map(pool -> pool.nodes().toJson()).toList());
        for (Bundle bundle : earlier) {
            for (Part part : bundle.parts()) {
                if (part instanceof Part.Manifest manifest) {
                    all.set(manifest.object().id(), manifest.object().json());
                } else if (part instanceof Part.Install install) {
                    all.set(
                            install.release().name(),
                            obj(
                                    "version",
                                    install.release().chart().version(),
                                    "values",
                                    install.release().values()));
                }
            }
        }
        return Json.digest(all);
    }
}
