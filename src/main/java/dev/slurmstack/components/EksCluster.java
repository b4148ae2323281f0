package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.plan.Exports;
import java.util.Map;
import java.util.SortedMap;

/**
 * An EKS cluster with its network, its roles, and the add-ons that a node needs before it can join. The VPC, the nodes'
 * role and the control plane may each be yours.
 */
public final class EksCluster extends Component implements Cluster {
    public EksCluster(String name, EksClusterArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public EksCluster(String name, EksClusterArgs args, ComponentResourceOptions options) {
        this(name, Composition.ofCluster("EksCluster", name, "eks", args), options);
    }

    /** @deprecated use {@link EksClusterArgs} */
    @Deprecated
    public EksCluster(String name, EksPlan plan, ComponentResourceOptions options) {
        this(name, Composition.of(plan.plan(), Map.of()), options);
    }

    private EksCluster(String name, Composition composition, ComponentResourceOptions options) {
        super("EksCluster", name, obj(), composition, options);
        register("EksCluster", bundle -> bundle.key().equals("eks"));
    }

    EksCluster(Declared child, Component root, ComponentResourceOptions options) {
        super(child, root, options);
    }

    /** The cluster's name in EKS. */
    public Output<String> name() {
        return registrar.output(Exports.CLUSTER_NAME);
    }

    /** The caller's provider, or else the one that it made. */
    public com.pulumi.aws.Provider aws() {
        return (com.pulumi.aws.Provider) registrar.providers.get("aws");
    }

    /** The id of its VPC. */
    public Output<String> vpcId() {
        return registrar.output(Exports.VPC);
    }

    /** The security group that EKS puts on the control plane and on every node. */
    public Output<String> securityGroupId() {
        return registrar.output(Exports.SECURITY_GROUP);
    }

    /** The private subnets: a zone's by the zone, and a pool's own by {@code pool-<name>}. */
    public SortedMap<String, Output<String>> subnets() {
        return registrar.outputs(Exports.SUBNET);
    }

    /** The same, as one output. */
    public Output<Map<String, String>> subnetIds() {
        return registrar.asOne(Exports.SUBNET);
    }

    /** The IAM role of the nodes of every pool. */
    public Output<String> nodeRoleArn() {
        return registrar.output(Exports.NODE_ROLE);
    }

    @Override
    public com.pulumi.kubernetes.Provider kubernetes() {
        return (com.pulumi.kubernetes.Provider) registrar.providers.get("kubernetes");
    }

    @Override
    public Output<String> kubeconfig() {
        return registrar.output(Exports.KUBECONFIG);
    }

    @Override
    Map<String, Output<?>> outputs() {
        return Map.of(
                "name",
                name(),
                "vpcId",
                vpcId(),
                "subnetIds",
                subnetIds(),
                "securityGroupId",
                securityGroupId(),
                "nodeRoleArn",
                nodeRoleArn());
    }
}
