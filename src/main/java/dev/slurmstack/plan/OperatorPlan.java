package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;

/** cert-manager, Slinky's CRDs and its operator. */
final class OperatorPlan {
    private OperatorPlan() {}

    static Bundle of(Site site) {
        return Bundle.EMPTY
                .then(
                        install("cert-manager", Pins.CERT_MANAGER, certManagerValues(site.placement())),
                        install("slurm-operator-crds", Pins.SLINKY_CRDS, obj()))
                .then(install(
                        "slurm-operator",
                        Pins.SLINKY_OPERATOR,
                        obj(
                                "operator", pod(site.placement(), Requests.OPERATOR),
                                "webhook", pod(site.placement(), Requests.WEBHOOK))));
    }

    private static Part install(String name, Chart chart, ObjectNode values) {
        return new Part.Install(name, new Release(name, Names.SYSTEM_NAMESPACE, chart, values));
    }

    /** The chart has no global tolerations, and its fourth pod is a hook Job that is easy to miss. */
    private static ObjectNode certManagerValues(Placement placement) {
        ObjectNode pod = pod(placement, Requests.CERT_MANAGER);
        return Json.merge(
                pod,
                obj(
                        "crds", obj("enabled", true, "keep", false),
                        "global", obj("leaderElection", obj("namespace", Names.SYSTEM_NAMESPACE)),
                        "webhook", pod,
                        "cainjector", pod,
                        "startupapicheck", pod));
    }

    private static ObjectNode pod(Placement placement, Resources requests) {
        return Json.merge(placement.toJson(), obj("resources", requests.asRequests()));
    }
}
