package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Slinky's login Service is a public load balancer unless it is told otherwise. */
final class SshExposure implements Rule {
    private static final Pattern INTERNAL = Pattern.compile(
            "(?i)(load-?balancer-internal|internal-load-?balancer)=(?!false)|load-?balancer-(scheme|type)=internal\\b");

    /** No organisation's own range is wider. */
    private static final int WIDEST_PREFIX = 8;

    @Override
    public About about() {
        return new About(
                "ssh-exposure",
                Level.MANDATORY,
                "No load balancer, and no security group of a node group, opens SSH to the world.",
                "Use a ClusterIP Service, or list your ranges in loadBalancerSourceRanges (`login.allowedCidrs` in a stack file).");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (NodeGroup group : model.aws().groups()) {
            JsonNode remote = group.inputs().path("remoteAccess");
            if (group.firewalls().stream().anyMatch(NodeGroup.Firewall::sshFromAnywhere)
                    || remote.has("ec2SshKey") && !remote.has("sourceSecurityGroupIds")) {
                // A private subnet may keep the world out all the same.
                verdicts.inDoubt()
                        .fails(
                                group,
                                "Its nodes accept SSH from any address.",
                                "Name the ranges or the security groups that may connect.");
            }
        }
        for (Item service : model.lookup().ofKind("Service")) {
            KubeObject object = service.object();
            boolean ssh = Json.items(object.spec().path("ports")).stream()
                    .anyMatch(port -> Stream.of("port", "targetPort", "name")
                                    .anyMatch(field -> port.path(field).asText().matches("22|sshd?|login"))
                            || leadsTo22(object, port, model));
            if (!ssh
                    || !object.spec().path("type").asText().equals("LoadBalancer")
                    || INTERNAL.matcher(Json.textMap(object.metadata().path("annotations"))
                                    .toString())
                            .find()) {
                continue;
            }
            JsonNode listed = object.spec().path("loadBalancerSourceRanges");
            List<String> ranges = listed.isEmpty()
                    ? List.of(object.annotation("service.beta.kubernetes.io/load-balancer-source-ranges")
                            .split(","))
                    : Json.texts(listed);
            if (Unknown.in(listed)) {
                verdicts.notChecked(object.ref(), "the ranges that may reach its SSH port will be known only after up");
            } else if (ranges.stream().anyMatch(range -> range.isBlank() || isWorld(range))) {
                verdicts.fails(service, "It is a load balancer that opens SSH to the world.");
            }
        }
    }

    private static boolean leadsTo22(KubeObject service, JsonNode port, ClusterModel model) {
        return port.path("targetPort").isTextual()
                && service.spec().path("type").asText().equals("LoadBalancer")
                && model.workloads().stream()
                        .filter(workload -> workload.namespace().equals(service.namespace())
                                && Labels.contain(
                                        workload.pod().labels(),
                                        Json.textMap(service.spec().path("selector"))))
                        .flatMap(workload -> workload.pod().running().stream())
                        .flatMap(container -> container.ports().stream())
                        .anyMatch(own -> own.path("name").equals(port.path("targetPort"))
                                && own.path("containerPort").asInt() == 22);
    }

    static boolean isWorld(String range) {
        return range.strip().matches(".*/[0-" + (WIDEST_PREFIX - 1) + "]")
                && !range.strip().startsWith("fc00:");
    }
}
