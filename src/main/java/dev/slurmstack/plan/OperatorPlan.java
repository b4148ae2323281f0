package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.PodKeys;
import dev.slurmstack.spec.StackSpec;

/** cert-manager, Slinky's CRDs and its operator. */
final class OperatorPlan {
    private OperatorPlan() {}

    static Bundle of(Site site) {
        return new Bundle("SlinkyOperator", "operator", "operator", Bundle.Phase.SERVICES, scope -> {
            if (site.spec().certManager() == StackSpec.CertManager.INSTALL) {
                site.installInSystem(scope, "cert-manager", Pins.CERT_MANAGER, certManagerValues(site.placement()));
            }
            site.installInSystem(scope, "slurm-operator-crds", Pins.SLINKY_CRDS, obj());
            ObjectNode values = obj(
                    "priorityClassName",
                    Names.SERVICE_PRIORITY,
                    "operator",
                    pod(site, site.spec().operator(), Requests.OPERATOR),
                    "webhook",
                    pod(site, site.spec().webhook(), Requests.WEBHOOK));
            site.installInSystem(scope.then(), "slurm-operator", Pins.SLINKY_OPERATOR, values);
        });
    }

    /** The chart has no global tolerations, and its fourth pod is a hook Job that is easy to miss. */
    private static ObjectNode certManagerValues(Placement placement) {
        ObjectNode pod = Json.merge(placement.toJson(), obj("resources", Requests.CERT_MANAGER.asRequests()));
        return Json.merge(
                pod,
                obj(
                        "crds", obj("enabled", true, "keep", false),
                        "global", obj("leaderElection", obj("namespace", Names.SYSTEM_NAMESPACE)),
                        "webhook", pod,
                        "cainjector", pod,
                        "startupapicheck", pod));
    }

    private static ObjectNode pod(Site site, PodKeys role, Resources usual) {
        return Json.overlay(
                site.placementOf(role).toJson(),
                obj(
                        "resources",
                        Requests.resources(usual, role),
                        "image",
                        role.image().map(ChartImages::inParts)),
                role.values().orElse(obj()));
    }
}
