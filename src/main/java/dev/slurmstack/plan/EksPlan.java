package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.spec.EksSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A new EKS cluster, apart from its pools.
 *
 * @param storageClass the default StorageClass, which EKS does not provide
 */
public record EksPlan(
        String clusterName,
        String region,
        String version,
        NetworkPlan network,
        List<AddonPlan> addons,
        Bundle storageClass,
        List<FileSystemPlan> fileSystems,
        Optional<RdsPlan> database,
        Access access,
        boolean protect,
        Map<String, String> tags) {

    /**
     * Who reaches the API server, and from where.
     *
     * @param policies the name of each principal's access policy
     */
    public record Access(SortedMap<String, String> policies, List<Cidr> allowedCidrs, boolean privateEndpoint) {}

    /** A managed add-on and its configuration. */
    public record AddonPlan(Addon addon, ObjectNode configuration, Optional<Identity> identity) {}

    /** The role that an add-on's service account gets through Pod Identity. */
    public record Identity(String serviceAccount, RolePlan role) {}

    static EksPlan of(Site site, EksSpec spec) {
        List<FileSystemPlan> fileSystems = site.spec().storage().entrySet().stream()
                .map(entry -> FileSystemPlan.of(site, spec, entry.getKey(), entry.getValue()))
                .toList();
        return new EksPlan(
                "slurm-" + site.spec().name(),
                spec.region(),
                spec.version(),
                NetworkPlan.of(spec, site.pools(), fileSystems),
                site.addons().stream()
                        .map(addon -> new AddonPlan(
                                addon,
                                Json.merge(
                                        configuration(addon, site.placement()),
                                        Json.when(
                                                addon == Addon.EBS,
                                                obj("controller", obj("extraVolumeTags", site.tags())))),
                                identity(addon, spec.region())))
                        .toList(),
                Bundle.EMPTY.then(new Part.Manifest("storage-class", defaultStorageClass())),
                fileSystems,
                RdsPlan.of(site),
                new Access(accessPolicies(spec), spec.allowedCidrs(), spec.privateEndpoint()),
                site.spec().protect(),
                site.tags());
    }

    private static SortedMap<String, String> accessPolicies(EksSpec spec) {
        SortedMap<String, String> policies = new TreeMap<>();
        spec.admins().forEach(principal -> policies.put(principal, "AmazonEKSClusterAdminPolicy"));
        // The plain view policy lacks Secrets, in which Helm keeps its releases.
        spec.viewers().forEach(principal -> policies.put(principal, "AmazonEKSAdminViewPolicy"));
        return policies;
    }

    private static ObjectNode configuration(Addon addon, Placement placement) {
        if (addon == Addon.VPC_CNI) {
            // By default a node holds whole interfaces of spare addresses: up to 100 on a p5, for a handful of pods.
            return obj("env", obj("WARM_IP_TARGET", "1", "MINIMUM_IP_TARGET", "5"));
        }
        if (!addon.needsNodes() || placement.equals(Placement.ANYWHERE)) {
            return obj();
        }
        Placement restated = new Placement(addon.defaultTolerations(), Map.of(), Optional.empty()).refinedBy(placement);
        return Json.nest(addon.placementPath("Deployment"), restated.toJson());
    }

    private static Optional<Identity> identity(Addon addon, String region) {
        return switch (addon) {
            case VPC_CNI -> Optional.of(new Identity("aws-node", RolePlan.ofPods(region, "AmazonEKS_CNI_Policy")));
            case EBS ->
                Optional.of(new Identity(
                        "ebs-csi-controller-sa", RolePlan.ofPods(region, "service-role/AmazonEBSCSIDriverPolicy")));
            // The file systems are ours, so their drivers only mount them, and call no AWS API.
            default -> Optional.empty();
        };
    }

    public RolePlan controlPlaneRole() {
        return RolePlan.ofControlPlane(region);
    }

    public RolePlan nodeRole() {
        return RolePlan.ofNodes(region);
    }

    private static KubeObject defaultStorageClass() {
        return KubeObject.of(
                "storage.k8s.io/v1",
                "StorageClass",
                "",
                Names.STORAGE_CLASS,
                obj(
                        "metadata", obj("annotations", obj("storageclass.kubernetes.io/is-default-class", "true")),
                        "provisioner", Addon.EBS.csiDriver(),
                        "parameters", obj("type", "gp3", "encrypted", "true"),
                        "volumeBindingMode", "WaitForFirstConsumer",
                        "allowVolumeExpansion", true));
    }

    Stream<Bundle> bundles() {
        return Stream.of(
                        Stream.of(storageClass),
                        fileSystems.stream().map(FileSystemPlan::claim),
                        database.map(RdsPlan::service).stream())
                .flatMap(Function.identity());
    }

    public String accessPolicyArn(String principal) {
        return "arn:" + RolePlan.partitionOf(region) + ":eks::aws:cluster-access-policy/"
                + access.policies().get(principal);
    }

    /** Fetches its token by {@code exec}: a static EKS token lasts 15 minutes, and an update lasts longer. */
    public String kubeconfig(String endpoint, String certificateAuthority) {
        ObjectNode exec = obj(
                "apiVersion", "client.authentication.k8s.io/v1beta1",
                "command", "aws",
                "args", arr("eks", "get-token", "--region", region, "--cluster-name", clusterName, "--output", "json"));
        return YamlWriter.write(obj(
                "apiVersion",
                "v1",
                "kind",
                "Config",
                "clusters",
                arr(obj(
                        "name",
                        clusterName,
                        "cluster",
                        obj("server", endpoint, "certificate-authority-data", certificateAuthority))),
                "users",
                arr(obj("name", clusterName, "user", obj("exec", exec))),
                "contexts",
                arr(obj("name", clusterName, "context", obj("cluster", clusterName, "user", clusterName))),
                "current-context",
                clusterName));
    }
}
