package dev.slurmstack.components;

import com.pulumi.aws.eks.AccessEntry;
import com.pulumi.aws.eks.AccessEntryArgs;
import com.pulumi.aws.eks.AccessPolicyAssociation;
import com.pulumi.aws.eks.AccessPolicyAssociationArgs;
import com.pulumi.aws.eks.AddonArgs;
import com.pulumi.aws.eks.ClusterArgs;
import com.pulumi.aws.eks.inputs.AccessPolicyAssociationAccessScopeArgs;
import com.pulumi.aws.eks.inputs.AddonPodIdentityAssociationArgs;
import com.pulumi.aws.eks.inputs.ClusterAccessConfigArgs;
import com.pulumi.aws.eks.inputs.ClusterVpcConfigArgs;
import com.pulumi.aws.inputs.ProviderDefaultTagsArgs;
import com.pulumi.core.Output;
import com.pulumi.kubernetes.Provider;
import com.pulumi.kubernetes.ProviderArgs;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.spec.EksSpec;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A new EKS cluster with its network, its roles, and the add-ons that a node needs before it can join. */
public final class EksCluster extends Component implements Cluster {
    private final EksPlan plan;
    private final com.pulumi.aws.Provider aws;
    private final Output<String> vpcId;
    private final SortedMap<String, Output<String>> subnets = new TreeMap<>();
    private final com.pulumi.aws.eks.Cluster controlPlane;
    private final Output<String> nodeRoleArn;
    private final List<Resource> nodeAddons;
    private final Output<String> kubeconfig;
    private final Provider kubernetes;

    public EksCluster(String name, EksPlan plan, ComponentResourceOptions options) {
        super("EksCluster", name, options);
        this.plan = plan;
        aws = new com.pulumi.aws.Provider(
                childName("aws"),
                com.pulumi.aws.ProviderArgs.builder()
                        .region(plan.region())
                        .defaultTags(ProviderDefaultTagsArgs.builder()
                                .tags(plan.tags())
                                .build())
                        .build(),
                child().version(Pins.AWS_PROVIDER).build());
        Optional<EksSpec.Vpc> existing = plan.network().existing();
        if (existing.isPresent()) {
            vpcId = Output.of(existing.get().id());
            existing.get().subnets().forEach((zone, id) -> subnets.put(zone, Output.of(id)));
        } else {
            var network = new Network(
                    childName("network"),
                    plan.network(),
                    childComponent().providers(aws).build());
            vpcId = network.vpcId();
            subnets.putAll(network.privateSubnets());
        }
        controlPlane = new com.pulumi.aws.eks.Cluster(
                name, controlPlaneArgs(), child(plan.protect()).provider(aws).build());
        plan.access().policies().keySet().forEach(this::admit);
        nodeRoleArn = Roles.create(this, "nodes", plan.nodeRole(), aws);
        nodeAddons = plan.addons().stream()
                .filter(addon -> !addon.addon().needsNodes())
                .map(addon -> addon(this, addon))
                .toList();
        kubeconfig = Output.tuple(controlPlane.endpoint(), controlPlane.certificateAuthority())
                .applyValue(made -> plan.kubeconfig(made.t1, made.t2.data().orElseThrow()))
                .asSecret();
        kubernetes = Providers.kubernetes(this, ProviderArgs.builder().kubeconfig(kubeconfig));
        finish();
    }

    private void admit(String principal) {
        String name = childName("access-" + principal.replaceFirst(".*?::", "").replace(':', '-'));
        var entry = new AccessEntry(
                name,
                AccessEntryArgs.builder()
                        .clusterName(name())
                        .principalArn(principal)
                        .build(),
                child().provider(aws).build());
        new AccessPolicyAssociation(
                name,
                AccessPolicyAssociationArgs.builder()
                        .clusterName(name())
                        .principalArn(principal)
                        .policyArn(plan.accessPolicyArn(principal))
                        .accessScope(AccessPolicyAssociationAccessScopeArgs.builder()
                                .type("cluster")
                                .build())
                        .build(),
                child().provider(aws).dependsOn(entry).build());
    }

    private ClusterArgs controlPlaneArgs() {
        EksPlan.Access access = plan.access();
        // Nodes use the private endpoint, so a list of ranges cannot lock them out.
        ClusterVpcConfigArgs.Builder endpoint = ClusterVpcConfigArgs.builder()
                .subnetIds(subnetIds(plan.network().controlPlaneZones()))
                .endpointPrivateAccess(true)
                .endpointPublicAccess(!access.privateEndpoint());
        if (!access.privateEndpoint()) {
            // Left unset, a list that the user removes would stay in force.
            endpoint.publicAccessCidrs(
                    access.allowedCidrs().isEmpty()
                            ? List.of("0.0.0.0/0")
                            : access.allowedCidrs().stream().map(Cidr::toString).toList());
        }
        return ClusterArgs.builder()
                .name(plan.clusterName())
                .version(plan.version())
                .roleArn(Roles.create(this, "control-plane", plan.controlPlaneRole(), aws))
                .accessConfig(ClusterAccessConfigArgs.builder()
                        .authenticationMode("API")
                        .bootstrapClusterCreatorAdminPermissions(true)
                        .build())
                // They would come with default placement, and could not be configured.
                .bootstrapSelfManagedAddons(false)
                .vpcConfig(endpoint.build())
                .build();
    }

    Resource addon(Component owner, EksPlan.AddonPlan planned) {
        String addonName = planned.addon().addonName();
        AddonArgs.Builder args = AddonArgs.builder()
                .clusterName(name())
                .addonName(addonName)
                .resolveConflictsOnCreate("OVERWRITE")
                .resolveConflictsOnUpdate("OVERWRITE");
        if (!planned.configuration().isEmpty()) {
            args.configurationValues(planned.configuration().toString());
        }
        planned.identity()
                .ifPresent(identity -> args.podIdentityAssociations(AddonPodIdentityAssociationArgs.builder()
                        .serviceAccount(identity.serviceAccount())
                        .roleArn(Roles.create(owner, addonName, identity.role(), aws))
                        .build()));
        return new com.pulumi.aws.eks.Addon(
                owner.childName(addonName),
                args.build(),
                owner.child().provider(aws).build());
    }

    /** The cluster's name in EKS. */
    public Output<String> name() {
        return controlPlane.name();
    }

    public com.pulumi.aws.Provider aws() {
        return aws;
    }

    public Output<String> vpcId() {
        return vpcId;
    }

    /** The security group that EKS puts on the control plane and on every node. */
    public Output<String> securityGroupId() {
        return controlPlane
                .vpcConfig()
                .applyValue(config -> config.clusterSecurityGroupId().orElseThrow());
    }

    /** The private subnets: a zone's by the zone, and a pool's own by {@code pool-<name>}. */
    public SortedMap<String, Output<String>> subnets() {
        return Collections.unmodifiableSortedMap(subnets);
    }

    Output<List<String>> subnetIds(List<String> names) {
        return Output.all(names.stream().map(subnets::get).toList());
    }

    /** As an output, so that nodes move to a version only after the control plane has. */
    Output<String> version() {
        return controlPlane.version();
    }

    EksPlan plan() {
        return plan;
    }

    Output<String> nodeRoleArn() {
        return nodeRoleArn;
    }

    List<Resource> nodeAddons() {
        return nodeAddons;
    }

    @Override
    public Provider kubernetes() {
        return kubernetes;
    }

    @Override
    public Output<String> kubeconfig() {
        return kubeconfig;
    }
}
