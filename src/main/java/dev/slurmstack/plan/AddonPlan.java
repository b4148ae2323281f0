package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.aws.eks.AddonArgs;
import com.pulumi.aws.eks.inputs.AddonPodIdentityAssociationArgs;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.AddonVersions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.spec.EksSpec;
import io.fabric8.kubernetes.api.model.storage.StorageClassBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** EKS's managed add-ons, and the default StorageClass, which EKS does not provide. */
record AddonPlan(Site site, EksSpec eks) {
    /** Every EKS cluster runs these. */
    static final List<Addon> USUAL =
            List.of(Addon.VPC_CNI, Addon.KUBE_PROXY, Addon.POD_IDENTITY, Addon.COREDNS, Addon.EBS);

    private static final List<Addon> OF_THE_CONTROL_PLANE = List.of(Addon.VPC_CNI, Addon.KUBE_PROXY, Addon.COREDNS);

    private Stream<Addon> ours() {
        return site.addons().stream()
                .filter(addon -> eks.controlPlane()
                        .map(theirs -> theirs.addons() && !OF_THE_CONTROL_PLANE.contains(addon))
                        .orElse(true));
    }

    Optional<String> storageClass() {
        return ours().filter(Addon.EBS::equals)
                .map(addon -> Names.STORAGE_CLASS)
                .findFirst();
    }

    /** A text that is known once they all exist. */
    String declareThoseThatNodesNeed(Scope scope) {
        return ours().filter(addon -> !addon.needsNodes())
                .map(addon -> declare(scope, addon).done())
                .collect(joining());
    }

    Stream<Bundle> bundles() {
        return ours().filter(Addon::needsNodes)
                .map(addon -> new Bundle(
                        "EksAddons",
                        "addons",
                        (USUAL.contains(addon) ? "operator." : "eks.") + addon.addonName(),
                        Bundle.Phase.BASE,
                        scope -> declare(scope, addon)));
    }

    private Declared declare(Scope scope, Addon addon) {
        // Whoever registers the add-on asks AWS for this mark's value.
        String version = eks.addonVersions()
                .getOrDefault(addon.addonName(), Late.of("the add-on's version", "version of " + addon.addonName()));
        String chosen = eks.addonVersions().containsKey(addon.addonName()) ? AddonVersions.PINNED : version;
        AddonArgs.Builder args = AddonArgs.builder()
                .addonVersion(version)
                .tags(Map.of(AddonVersions.TAG, AddonVersions.tagValue(scope.imported(Exports.VERSION), chosen)))
                .clusterName(scope.imported(Exports.CLUSTER_NAME))
                .addonName(addon.addonName())
                .resolveConflictsOnCreate("OVERWRITE")
                .resolveConflictsOnUpdate("OVERWRITE");
        ObjectNode configuration = placement(addon);
        // The drivers of file systems only mount them, and need no role.
        if (addon == Addon.VPC_CNI) {
            // By default a node holds whole interfaces of spare addresses: up to 100 on a p5, for a handful of pods.
            configuration = obj("env", obj("WARM_IP_TARGET", "1", "MINIMUM_IP_TARGET", "5"));
            args.podIdentityAssociations(identity(scope, addon, "aws-node", "AmazonEKS_CNI_Policy"));
        } else if (addon == Addon.EBS) {
            configuration = Json.merge(configuration, obj("controller", obj("extraVolumeTags", site.tags())));
            args.podIdentityAssociations(
                    identity(scope, addon, "ebs-csi-controller-sa", "service-role/AmazonEBSCSIDriverPolicy"));
            scope.object(
                    "storage-class",
                    KubeObject.of(
                            "",
                            Names.STORAGE_CLASS,
                            new StorageClassBuilder()
                                    .withNewMetadata()
                                    .addToAnnotations(ExistingPlan.DEFAULT_CLASS, "true")
                                    .endMetadata()
                                    .withProvisioner(addon.csiDriver())
                                    .addToParameters("type", "gp3")
                                    .addToParameters("encrypted", "true")
                                    .withVolumeBindingMode("WaitForFirstConsumer")
                                    .withAllowVolumeExpansion(true)
                                    .build()));
        }
        List<ObjectNode> rights = Needs.of(site).addonRights().getOrDefault(addon, List.of());
        if (!rights.isEmpty()) {
            args.podIdentityAssociations(AddonPodIdentityAssociationArgs.builder()
                    .serviceAccount(Addon.S3_ACCOUNT)
                    .roleArn(new Iam(eks.region()).podRole(scope, addon.addonName(), rights, List.of()))
                    .build());
        }
        return scope.resource(
                addon.addonName(),
                (configuration.isEmpty() ? args : args.configurationValues(configuration.toString())).build());
    }

    private AddonPodIdentityAssociationArgs identity(Scope scope, Addon addon, String account, String policy) {
        return AddonPodIdentityAssociationArgs.builder()
                .serviceAccount(account)
                .roleArn(new Iam(eks.region()).role(scope, addon.addonName(), "pods.eks", policy))
                .build();
    }

    private ObjectNode placement(Addon addon) {
        if (!addon.needsNodes() || site.placement().equals(Placement.ANYWHERE)) {
            return obj();
        }
        Placement restated =
                new Placement(addon.defaultTolerations(), Map.of(), Optional.empty()).refinedBy(site.placement());
        return Json.nest(
                addon.placementPath("Deployment"), restated.toJson().without(addon.takesAffinity() ? "" : "affinity"));
    }
}
