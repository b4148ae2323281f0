package dev.slurmstack.rehearsal.providers;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.eks.NetworkLayers;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.policy.read.NodeGroups;
import dev.slurmstack.policy.read.ResourceReader;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.rehearsal.cluster.Access;
import dev.slurmstack.rehearsal.cluster.LocalCluster;
import dev.slurmstack.wire.PluginServer;
import dev.slurmstack.wire.Properties;
import io.grpc.stub.StreamObserver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import pulumirpc.Provider;

/** Stands in for the AWS provider. It records; node groups become Nodes, and add-ons become their workloads. */
public final class AwsStandIn extends ProviderStandIn {
    private static final int NODES_IN_A_LEAF = 16;
    private static final String LUSTRE = "aws:fsx/lustreFileSystem:LustreFileSystem";

    private final LocalCluster cluster;

    public AwsStandIn(LocalCluster cluster) {
        super(Pins.AWS_PROVIDER);
        this.cluster = cluster;
    }

    @Override
    ObjectNode computed(SentResource resource) {
        ObjectNode common = obj(
                "arn",
                "arn:aws:stand-in:::" + resource.id(),
                "name",
                Json.when(!resource.inputs().has("name"), resource.name()));
        Access access = cluster.controlPlane().access();
        return Json.merge(
                common,
                switch (resource.type()) {
                    case SentResource.CLUSTER ->
                        obj(
                                "endpoint", access.server(),
                                "certificateAuthority", obj("data", access.certificateAuthority()),
                                "vpcConfig", obj("clusterSecurityGroupId", "sg-" + resource.id()));
                    case SentResource.NODE_GROUP ->
                        obj(
                                "nodeGroupName",
                                resource.id(),
                                "resources",
                                arr(obj("autoscalingGroups", arr(obj("name", "eks-" + resource.id())))));
                    // Any edit makes a new version, which is what rolls a group's nodes.
                    case SentResource.LAUNCH_TEMPLATE ->
                        obj(
                                "latestVersion",
                                Integer.parseInt(Json.digest(resource.inputs()).substring(0, 6), 16));
                    case LUSTRE -> obj("dnsName", resource.id() + ".invalid", "mountName", "stand-in");
                    case "aws:rds/instance:Instance" -> obj("address", resource.id() + ".invalid");
                    case "aws:iam/role:Role" -> obj("uniqueId", "STANDIN");
                    default -> obj();
                });
    }

    /** It knows its own add-ons and the instances of its node groups, and nothing else of an account. */
    @Override
    public void invoke(Provider.InvokeRequest request, StreamObserver<Provider.InvokeResponse> engine) {
        PluginServer.answer(engine, () -> {
            ObjectNode question = Properties.toJson(request.getArgs());
            ObjectNode answer = switch (request.getTok()) {
                case "aws:ec2/getInstances:getInstances" -> StandInInstances.answer(question, resources());
                case "aws:eks/getAddon:getAddon" -> StandInAddons.installed(question, resources());
                case "aws:eks/getAddonVersion:getAddonVersion" -> StandInAddons.defaultVersion(question);
                default -> throw new UnsupportedOperationException("a rehearsal has no AWS account to ask.");
            };
            return Provider.InvokeResponse.newBuilder()
                    .setReturn(Properties.toStruct(answer))
                    .build();
        });
    }

    @Override
    void put(SentResource resource) {
        if (resource.type().equals(SentResource.NODE_GROUP)) {
            cluster.nodes().set(resource.id(), launch(NodeGroups.read(resource, resources())));
        }
        workloads(resource).forEach(cluster.api()::apply);
        cluster.moved();
    }

    @Override
    void remove(SentResource resource) {
        if (resource.type().equals(SentResource.NODE_GROUP)) {
            cluster.nodes().set(resource.id(), List.of());
        }
        workloads(resource).forEach(cluster.api()::delete);
    }

    /** With made-up network layers where the family has them: 16 nodes to a leaf, and 4 switches to each above. */
    public static List<KubeObject> launch(PoolNodes pool) {
        List<String> layers = NetworkLayers.of(InstanceType.parse(pool.labels().get(Labels.INSTANCE_TYPE)));
        return IntStream.range(0, pool.size())
                .mapToObj(index -> {
                    Map<String, String> labels = new HashMap<>();
                    for (int layer = layers.size() - 1, under = NODES_IN_A_LEAF; layer >= 0; layer--, under *= 4) {
                        labels.put(
                                layers.get(layer),
                                "nn-"
                                        + Digests.sha256(pool.name() + "/" + layer + "/" + index / under)
                                                .substring(0, 17));
                    }
                    return pool.node(index).with(obj("metadata", obj("labels", labels)));
                })
                .toList();
    }

    private static List<KubeObject> workloads(SentResource resource) {
        return Addon.named(Json.text(resource.inputs().path("addonName")))
                .map(addon -> addon.workloads(ResourceReader.addonConfiguration(resource.inputs())))
                .orElse(List.of());
    }

    @Override
    Set<String> replacing(String type) {
        return switch (type) {
            case SentResource.NODE_GROUP -> ManagedNodes.REPLACING;
            case LUSTRE -> Set.of("subnetIds");
            default -> Set.of();
        };
    }

    @Override
    boolean deletesBeforeReplacing() {
        return false;
    }
}
