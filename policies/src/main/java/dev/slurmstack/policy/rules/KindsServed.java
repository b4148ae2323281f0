package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.admit.BuiltInKinds;
import dev.slurmstack.policy.admit.CustomKinds;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.Grants;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Set;
import java.util.regex.Pattern;

/** An object of a kind that the API server does not have ends the install. */
final class KindsServed implements Rule {
    /** EKS, its VPC CNI and the add-ons that we know bring these. */
    private static final Pattern OF_EKS = Pattern.compile(".*\\.(k8s\\.aws|amazonaws\\.com|csi\\.aws\\.com)");

    /** Of those, the load balancer controller and its like are installed by hand. */
    private static final Pattern NOT_OF_EKS =
            Pattern.compile("(elbv2|gateway|appmesh|karpenter|.*\\.services)\\.k8s\\.aws");

    /** Files for tools, which lie among manifests and are never sent. */
    private static final Set<String> NOT_SENT = Set.of("kustomize.config.k8s.io", "kind.x-k8s.io");

    @Override
    public About about() {
        return new About(
                "kind-served",
                Level.MANDATORY,
                "No object uses an API version that Kubernetes has removed, and something installs the CRD of each custom resource. A missing CRD is mandatory only in a new cluster where no pod may create one. For the objects of a chart, both findings are advisory.",
                "Install the chart or the CRD that defines the kind, before this object.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        var kinds = new CustomKinds(lookup);
        Set<String> aggregated = lookup.ofKind("APIService").stream()
                .map(item -> item.object().spec().path("group").asText())
                .collect(toSet());
        // A profile lists only the kinds of its chart that we use.
        Set<String> sketched = lookup.ofKind("CustomResourceDefinition").stream()
                .filter(lookup::isSketch)
                .map(item -> item.object().spec().path("group").asText())
                .collect(toSet());
        boolean mayComeLater = Grants.mayCreate(lookup, "apiextensions.k8s.io", "customresourcedefinitions");
        for (Item item : model.items()) {
            KubeObject object = item.object();
            String group = object.group();
            if (Doubts.isLive(item) || item.origin().source() == Origin.Source.DECLARED) {
                continue;
            }
            if (BuiltInKinds.hasGroup(group)) {
                BuiltInKinds.replacement(object).ifPresent(current -> removed(item, current, verdicts));
            } else if (kinds.definitionOf(object).isEmpty()
                    && !aggregated.contains(group)
                    && !NOT_SENT.contains(group)
                    && !(OF_EKS.matcher(group).matches()
                            && !NOT_OF_EKS.matcher(group).matches())) {
                if (sketched.stream().anyMatch(known -> ("." + group).endsWith("." + known))) {
                    verdicts.notChecked(
                            object.ref(), "whether its kind is defined shows only in the chart that defines " + group);
                } else {
                    undefined(item, kinds.inGroup(group).keySet(), mayComeLater, lookup, verdicts);
                }
            }
        }
    }

    /** @param siblings the kinds that its group does have */
    private void undefined(
            Item item, Set<String> siblings, boolean mayComeLater, ObjectLookup lookup, Verdicts verdicts) {
        KubeObject object = item.object();
        String message = "Nothing that we see defines the kind " + object.kind() + " of " + object.group() + "."
                + (siblings.isEmpty() ? "" : " " + Suggest.sentence(object.kind(), siblings));
        // Slinky's resources are checked apart from their operator, and a stack file says what its cluster has.
        boolean presumed =
                object.group().equals(Slinky.GROUP) || !item.origin().stackKey().isEmpty();
        if (lookup.seesWholeCluster() && !mayComeLater) {
            // Charts count on CRDs that are often installed apart from them, and Helm says so at once if they are not.
            boolean certain = item.origin().source() != Origin.Source.CHART
                    || object.group().equals(Slinky.GROUP);
            verdicts.certainIf(certain)
                    .fails(
                            item,
                            message
                                    + (certain
                                            ? " The cluster is new, so the API server refuses it."
                                            : " A new cluster lacks it, so "
                                                    + item.origin().owner()
                                                    + " fails unless its CRD is installed by other means."),
                            certain
                                    ? about().remedy()
                                    : "Turn the object off in the release's values, or install its CRD first.");
        } else if (!siblings.isEmpty()
                || !presumed
                        && !mayComeLater
                        && !item.origin().isUsersChart()
                        && isCreatedHere(object.namespace(), lookup)) {
            verdicts.inDoubt()
                    .fails(item, message + " Unless the cluster has it already, the API server refuses the object.");
        } else if (!presumed || lookup.seesWholeCluster()) {
            verdicts.notChecked(
                    object.ref(),
                    "we do not see the CRD of its kind" + (mayComeLater ? ", which a pod may install" : ""));
        }
    }

    private static boolean isCreatedHere(String namespace, ObjectLookup lookup) {
        return lookup.seesAllOf(namespace)
                && lookup.find("", "Namespace", namespace).isPresent();
    }

    /** Without a cluster to ask, Helm tells a chart of versions that are gone, and of none for APIService. */
    private static void removed(Item item, String current, Verdicts verdicts) {
        KubeObject object = item.object();
        String message = "Kubernetes does not serve " + object.kind() + " in " + object.apiVersion() + ".";
        if (item.origin().source() != Origin.Source.CHART) {
            verdicts.fails(item, message, "Use " + current + ".");
        } else if (!object.kind().equals("APIService")) {
            verdicts.inDoubt()
                    .fails(
                            item,
                            message + " The chart may choose another once Helm can ask the cluster.",
                            "Use " + current + ".");
        }
    }
}
