package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.aws.eks.AccessEntryArgs;
import com.pulumi.aws.eks.AccessPolicyAssociationArgs;
import com.pulumi.aws.eks.inputs.AccessPolicyAssociationAccessScopeArgs;
import com.pulumi.aws.eks.inputs.ClusterAccessConfigArgs;
import com.pulumi.aws.eks.inputs.ClusterVpcConfigArgs;
import com.pulumi.aws.inputs.ProviderDefaultTagsArgs;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.spec.EksSpec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** An EKS cluster: its network, its control plane, its add-ons and its pools. */
public record EksPlan(Plan plan, Site site, EksSpec spec) {
    private static final int HTTPS = 443;

    public String clusterName() {
        return "slurm-" + site.spec().name();
    }

    public String region() {
        return spec.region();
    }

    public String version() {
        return spec.version();
    }

    /** @deprecated for the constructor of {@code SharedStorage} that takes a plan */
    @Deprecated
    public List<FileSystemPlan> fileSystems() {
        return site.spec().sharedClaims().stream()
                .map(claim -> new FileSystemPlan(plan, claim.name()))
                .toList();
    }

    Stream<Bundle> bundles() {
        return Stream.of(
                        Stream.of(new Bundle("EksCluster", "cluster", "eks", Bundle.Phase.CLUSTER, this::declare)),
                        site.pools().stream().map(this::bundleOf),
                        new AddonPlan(site, spec).bundles())
                .flatMap(Function.identity());
    }

    /** Internal. */
    public Bundle bundleOf(Pool pool) {
        NodeGroupPlan group = pool.group()
                .orElseThrow(() -> new BadInput("pool " + pool.name() + " was planned for an existing cluster"));
        return pool.bundle("EksNodePool", obj(), scope -> group.declare(scope, site, pool));
    }

    private void declare(Scope scope) {
        scope.resource(
                "aws",
                com.pulumi.aws.ProviderArgs.builder()
                        .region(region())
                        .defaultTags(ProviderDefaultTagsArgs.builder()
                                .tags(site.tags())
                                .build())
                        .build());
        new NetworkPlan(site, spec).declare(scope);
        scope.export(Exports.VERSION, version());
        EksSpec.ControlPlane made = spec.controlPlane().orElseGet(() -> controlPlane(scope));
        scope.export(Exports.CLUSTER_NAME, made.name());
        scope.export(Exports.SECURITY_GROUP, made.securityGroupId());
        String admitted = spec.admins().stream()
                .distinct()
                .map(principal ->
                        admit(scope, principal, "AmazonEKSClusterAdminPolicy").done())
                .collect(joining());
        // The plain view policy lacks Secrets, in which Helm keeps its releases.
        spec.viewers().stream().distinct().forEach(principal -> admit(scope, principal, "AmazonEKSAdminViewPolicy"));
        // Pods on the host's network can reach the node's role, so it has the CNI's policy only for a CNI not ours.
        String[] policies = Stream.of(
                        "AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly", "AmazonEKS_CNI_Policy")
                .limit(spec.controlPlane().isPresent() ? 3 : 2)
                .toArray(String[]::new);
        scope.export(
                Exports.NODE_ROLE,
                spec.nodeRoleArn().orElseGet(() -> new Iam(region()).role(scope, "nodes", "ec2", policies)));
        scope.export(Exports.NETWORK_ADDONS, new AddonPlan(site, spec).declareThoseThatNodesNeed(scope));
        String kubeconfig = scope.secret(
                Exports.KUBECONFIG,
                List.of(made.name(), made.endpoint(), made.certificateAuthority()),
                known -> kubeconfig(known.get(0), known.get(1), known.get(2)));
        scope.export(Exports.KUBECONFIG, kubeconfig);
        // Whoever runs Pulumi may be an admin only by one of those entries, so they come first and go last.
        ExistingPlan.declareProvider(
                scope.after(admitted),
                com.pulumi.kubernetes.ProviderArgs.builder().kubeconfig(kubeconfig));
    }

    private EksSpec.ControlPlane controlPlane(Scope scope) {
        // Nodes use the private endpoint, so a list of ranges cannot lock them out.
        ClusterVpcConfigArgs.Builder endpoint = ClusterVpcConfigArgs.builder()
                .subnetIds(NetworkPlan.subnetIds(scope, spec.zones()))
                .endpointPrivateAccess(true)
                .endpointPublicAccess(!spec.privateEndpoint());
        if (spec.privateEndpoint()) {
            endpoint.securityGroupIds(
                    new Firewalls(site, scope, "endpoint").openTo(privateCallers(), new Firewalls.Ports(HTTPS, HTTPS)));
        } else {
            // Left unset, a list that the user removes would stay in force.
            endpoint.publicAccessCidrs(
                    spec.allowedCidrs().isEmpty()
                            ? List.of("0.0.0.0/0")
                            : spec.allowedCidrs().stream().map(Cidr::toString).toList());
        }
        // The provider would replace the cluster for a change to that input.
        Declared cluster = scope.with(new Declared.Ignore("accessConfig.bootstrapClusterCreatorAdminPermissions"))
                .protectedIf(site.spec().protect())
                .resource(
                        "",
                        com.pulumi.aws.eks.ClusterArgs.builder()
                                .name(clusterName())
                                .version(version())
                                .roleArn(
                                        new Iam(region()).role(scope, "control-plane", "eks", "AmazonEKSClusterPolicy"))
                                .accessConfig(ClusterAccessConfigArgs.builder()
                                        .authenticationMode("API")
                                        .bootstrapClusterCreatorAdminPermissions(spec.creatorIsAdmin())
                                        .build())
                                // They would come with default placement, and could not be configured.
                                .bootstrapSelfManagedAddons(false)
                                .vpcConfig(endpoint.build())
                                .build());
        // As an output, so that nodes move to a version only after the control plane has.
        scope.export(Exports.VERSION, cluster.output("version"));
        return new EksSpec.ControlPlane(
                cluster.output("name"),
                cluster.output("endpoint"),
                cluster.output("certificateAuthority data"),
                cluster.output("vpcConfig clusterSecurityGroupId"),
                true);
    }

    /** The group that EKS makes lets in only the nodes. Of a VPC that is not ours we do not know the range. */
    private List<Cidr> privateCallers() {
        List<Cidr> listed = spec.allowedCidrs().isEmpty() ? Cidr.PRIVATE : spec.allowedCidrs();
        Stream<Cidr> vpc = Stream.of(spec.cidr())
                .filter(range -> spec.vpc().isEmpty() && listed.stream().noneMatch(wider -> wider.contains(range)));
        return Stream.concat(vpc, listed.stream()).distinct().toList();
    }

    private Declared admit(Scope scope, String principal, String policy) {
        String name = "access-"
                + Late.replace(principal, argument -> argument)
                        .replaceFirst(".*?::", "")
                        .replace(':', '-');
        String cluster = scope.imported(Exports.CLUSTER_NAME);
        Declared entry = scope.resource(
                name,
                AccessEntryArgs.builder()
                        .clusterName(cluster)
                        .principalArn(principal)
                        .build());
        return scope.after(entry.done())
                .resource(
                        name,
                        AccessPolicyAssociationArgs.builder()
                                .clusterName(cluster)
                                .principalArn(principal)
                                .policyArn(new Iam(region()).arn("eks::aws:cluster-access-policy/" + policy))
                                .accessScope(AccessPolicyAssociationAccessScopeArgs.builder()
                                        .type("cluster")
                                        .build())
                                .build());
    }

    /** Fetches its token by {@code exec}: a static EKS token lasts 15 minutes, and an update lasts longer. */
    String kubeconfig(String name, String endpoint, String certificateAuthority) {
        ObjectNode exec = obj(
                "apiVersion", "client.authentication.k8s.io/v1beta1",
                "command", "aws",
                "args", arr("eks", "get-token", "--region", region(), "--cluster-name", name, "--output", "json"));
        return YamlWriter.write(obj(
                "apiVersion",
                "v1",
                "kind",
                "Config",
                "clusters",
                arr(obj(
                        "name",
                        name,
                        "cluster",
                        obj("server", endpoint, "certificate-authority-data", certificateAuthority))),
                "users",
                arr(obj("name", name, "user", obj("exec", exec))),
                "contexts",
                arr(obj("name", name, "context", obj("cluster", name, "user", name))),
                "current-context",
                name));
    }
}
