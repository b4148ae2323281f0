package dev.slurmstack.autoscaler;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.read.OperatorModel;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.rehearsal.providers.AwsStandIn;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Daemon;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Waits;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Cluster Autoscaler's own AWS provider, with the flags that its chart makes of our values, and the real scheduler. */
@Tag("autoscaler")
class RealAutoscalerTest {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Plan PLAN = Stacks.plan(Stacks.EKS + """
              gpu: {instanceType: p5.48xlarge, efa: true, size: {max: 2}}
              trn: {instanceType: trn1.2xlarge, size: {max: 4}}
              untagged: {instanceType: trn1.2xlarge, size: {max: 4}}
              unused: {instanceType: g6e.xlarge, size: {max: 4}}
            """);

    @Test
    void groupsGrowFromZeroUpToTheirMaxAndOnlyANodeWithNoWorkerGoes() throws IOException {
        RealParts.require("cluster-autoscaler");
        List<SentResource> sent = Registered.of(PLAN);
        Map<String, JsonNode> groups = new TreeMap<>();
        Stream.of("gpu", "trn", "untagged", "unused")
                .forEach(pool -> groups.put(pool, Registered.inputs(sent, "NodeGroup/t-pool-" + pool)));
        // Without our tags it cannot know of the devices, which shows that they are what it goes by.
        groups.put("untagged", Json.merge(groups.get("untagged")).without("tags"));
        try (var sandbox = new Sandbox();
                var aws = new AutoScalingStandIn(groups)) {
            ControlPlane cluster = RealParts.controlPlane(sandbox).withScheduler();
            Api api = cluster.api();
            Stream.of(PLAN.namespace(), Names.SYSTEM_NAMESPACE)
                    .map(KubeObject::namespace)
                    .forEach(api::apply);
            api.apply(KubeObject.of("v1", "ServiceAccount", PLAN.namespace(), "default", obj()));
            ClusterModel model = Stacks.preflight().read(PLAN).build();
            Map.of("gpu", 3, "trn", 1, "untagged", 1)
                    .forEach((pool, count) -> workers(model, pool, count).forEach(api::create));
            api.create(KubeObject.of("v1", "Pod", PLAN.namespace(), "intolerant", obj("spec", Stacks.yaml("""
                    {nodeSelector: {slurmstack.dev/pool: unused}, containers: [{name: c, image: c}]}"""))));
            Daemon autoscaler = start(sandbox, cluster, aws, sent);

            Waits.until(
                    LIMIT,
                    () -> aws.instances.get("gpu").size() == 2
                            && aws.instances.get("trn").size() == 1);
            assertThat(aws.instances.get("gpu")).as(autoscaler.output()).hasSize(2);
            aws.instances.forEach((pool, ids) -> AwsStandIn.launch(
                            PLAN.pool(pool).nodes())
                    .stream()
                    .filter(node -> ids.contains(node.name()))
                    .forEach(node -> api.create(
                            node.with(obj("spec", obj("providerID", AutoScalingStandIn.providerId(node.name())))))));
            Supplier<List<KubeObject>> bound = () -> api.list("v1", "Pod").stream()
                    .filter(pod -> pod.spec().has("nodeName"))
                    .toList();
            Waits.until(LIMIT, () -> bound.get().size() == 3);
            assertThat(bound.get()).hasSize(3);

            // The operator would keep the worker that has a job.
            KubeObject busy = bound.get().stream()
                    .filter(pod -> pod.name().contains("gpu"))
                    .findFirst()
                    .orElseThrow();
            api.list("v1", "Pod").stream()
                    .filter(pod -> pod.name().contains("gpu") && !pod.name().equals(busy.name()))
                    .sorted(Comparator.comparing(pod -> pod.spec().has("nodeName")))
                    .forEach(pod -> api.client()
                            .pods()
                            .inNamespace(pod.namespace())
                            .withName(pod.name())
                            .withGracePeriod(0)
                            .delete());
            Waits.until(LIMIT, () -> !aws.terminated.isEmpty());
            Waits.sleep(Duration.ofSeconds(15));

            assertThat(aws.terminated).as(autoscaler.output()).hasSize(1);
            assertThat(aws.instances)
                    .isEqualTo(Map.of(
                            "gpu",
                            List.of(busy.spec().path("nodeName").asText()),
                            "trn",
                            List.of("trn-node-0"),
                            "untagged",
                            List.of(),
                            "unused",
                            List.of()));
        }
    }

    private static Stream<KubeObject> workers(ClusterModel model, String pool, int count) {
        KubeObject nodeSet =
                Stacks.workload(model, "NodeSet/" + Names.nodeSet(pool)).item().object();
        ObjectNode owner = obj(
                "apiVersion",
                nodeSet.apiVersion(),
                "kind",
                "NodeSet",
                "name",
                nodeSet.name(),
                "uid",
                pool,
                "controller",
                true);
        return OperatorModel.workerPods(nodeSet.with(obj("spec", obj("replicas", count)))).stream()
                .map(pod -> pod.with(obj("metadata", obj("ownerReferences", arr(owner)))));
    }

    private static Daemon start(
            Sandbox sandbox, ControlPlane cluster, AutoScalingStandIn aws, List<SentResource> sent) {
        Release release = Registered.ofType(sent, "Release").stream()
                .map(SentResource::asRelease)
                .filter(found -> found.name().equals(StackSpec.AUTOSCALER))
                .findFirst()
                .orElseThrow();
        List<String> flags = RealParts.charts().render(release, "1.35").objects().stream()
                .flatMap(object -> Json.texts(object.spec().at("/template/spec/containers/0/command")).stream()
                        .skip(1))
                .map(flag -> Registered.ofType(sent, "NodeGroup").stream()
                        .reduce(
                                flag,
                                (text, group) -> text.replace(
                                        "eks-" + group.id(), group.name().replace("t-pool-", "")),
                                (first, second) -> second))
                .toList();
        String endpoints = Stream.of("autoscaling", "ec2", "eks")
                .map(service ->
                        "[ServiceOverride \"%1$s\"]\nService=%1$s\nRegion=us-east-1\nURL=%2$s\nSigningRegion=us-east-1\n"
                                .formatted(service, aws.url()))
                .collect(joining());
        return sandbox.serve(
                "autoscaler",
                Exec.of(RealParts.program("cluster-autoscaler"))
                        .followedBy(flags)
                        .followedBy(List.of(
                                "--kubeconfig="
                                        + sandbox.write(
                                                "kubeconfig", cluster.access().kubeconfig("test")),
                                "--cloud-config=" + sandbox.write("cloud.conf", endpoints),
                                "--address=127.0.0.1:" + Daemon.freePort(),
                                "--aws-use-static-instance-list",
                                "--leader-elect=false",
                                "--scan-interval=2s",
                                "--scale-down-unneeded-time=4s",
                                "--scale-down-delay-after-add=4s",
                                "--unremovable-node-recheck-timeout=2s"))
                        // The proxy keeps a call that has no override from leaving this machine.
                        .withOnly(Map.of(
                                "AWS_REGION", "us-east-1",
                                "AWS_ACCESS_KEY_ID", "stand-in",
                                "AWS_SECRET_ACCESS_KEY", "stand-in",
                                "AWS_EC2_METADATA_DISABLED", "true",
                                "HTTPS_PROXY", aws.url())));
    }
}
