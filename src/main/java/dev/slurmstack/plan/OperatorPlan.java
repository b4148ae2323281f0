package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.RoleSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayList;
import java.util.List;

/** cert-manager, Slinky's CRDs and its operator. */
final class OperatorPlan {
    private OperatorPlan() {}

    static Bundle of(Site site) {
        List<Part> first = new ArrayList<>();
        if (site.spec().certManager() == StackSpec.CertManager.INSTALL) {
            first.add(site.systemRelease("cert-manager", Pins.CERT_MANAGER, certManagerValues(site.placement())));
        }
        first.add(site.systemRelease("slurm-operator-crds", Pins.SLINKY_CRDS, obj()));
        return Bundle.EMPTY
                .then(first)
                .then(site.systemRelease(
                        "slurm-operator",
                        Pins.SLINKY_OPERATOR,
                        obj(
                                "operator", pod(site, site.spec().operator(), Requests.OPERATOR),
                                "webhook", pod(site, site.spec().webhook(), Requests.WEBHOOK))));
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

    private static ObjectNode pod(Site site, RoleSpec role, Resources usual) {
        return Json.merge(
                site.placementOf(role).toJson(),
                obj(
                        "resources",
                        Requests.resources(usual, role),
                        "image",
                        role.image().map(Images::values)),
                role.values().orElse(obj()));
    }
}
