package dev.slurmstack.autoscaler;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.slurmstack.data.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Stands in for the few calls of Auto Scaling and EKS that Cluster Autoscaler makes. Labels, taints and tags are what the
 * program registers. An instance is a Node, named as its group with a number.
 */
final class AutoScalingStandIn implements AutoCloseable {
    private static final String ZONE = "us-east-1a";

    final Map<String, List<String>> instances = new ConcurrentHashMap<>();
    final List<String> terminated = new CopyOnWriteArrayList<>();
    private final Map<String, JsonNode> groups;
    private final HttpServer server;

    /** @param groups the inputs of each node group, by the name of its Auto Scaling group */
    AutoScalingStandIn(Map<String, JsonNode> groups) throws IOException {
        this.groups = groups;
        groups.keySet().forEach(name -> instances.put(name, new CopyOnWriteArrayList<>()));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            Map<String, String> form = Stream.of(
                            new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8).split("&"))
                    .map(pair -> pair.split("="))
                    .filter(pair -> pair.length == 2)
                    .collect(toMap(pair -> pair[0], pair -> pair[1]));
            String answer = path.contains("/node-groups/") ? nodeGroup(path.replaceFirst(".*/", "")) : query(form);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(answer.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    static String providerId(String instance) {
        return "aws:///" + ZONE + "/" + instance;
    }

    private String nodeGroup(String name) {
        return obj(
                        "nodegroup",
                        Json.merge(groups.get(name))
                                .retain("labels", "taints", "tags", "amiType", "capacityType")
                                .put("nodegroupName", name))
                .toString();
    }

    private String query(Map<String, String> form) {
        String action = form.get("Action");
        String result = "";
        if (action.equals("SetDesiredCapacity")) {
            String name = form.get("AutoScalingGroupName");
            IntStream.range(instances.get(name).size(), Integer.parseInt(form.get("DesiredCapacity")))
                    .forEach(index -> instances.get(name).add(name + "-node-" + index));
        } else if (action.equals("TerminateInstanceInAutoScalingGroup")) {
            terminated.add(form.get("InstanceId"));
            instances.values().forEach(ids -> ids.remove(form.get("InstanceId")));
            result = "<Activity><Description>ended</Description></Activity>";
        } else if (action.equals("DescribeAutoScalingGroups")) {
            result = groups.keySet().stream()
                    .filter(form::containsValue)
                    .map(this::group)
                    .collect(joining("", "<AutoScalingGroups>", "</AutoScalingGroups>"));
        }
        return "<%1$sResponse><%1$sResult>%2$s</%1$sResult></%1$sResponse>".formatted(action, result);
    }

    private String group(String name) {
        String member = "<member><InstanceId>%s</InstanceId><AvailabilityZone>" + ZONE
                + "</AvailabilityZone><HealthStatus>Healthy</HealthStatus><LifecycleState>InService</LifecycleState></member>";
        return """
                <member><AutoScalingGroupName>%1$s</AutoScalingGroupName><MinSize>0</MinSize><MaxSize>%2$s</MaxSize>
                <DesiredCapacity>%3$d</DesiredCapacity><AvailabilityZones><member>%4$s</member></AvailabilityZones>
                <Instances>%5$s</Instances>
                <MixedInstancesPolicy><LaunchTemplate>
                <LaunchTemplateSpecification><LaunchTemplateName>%1$s</LaunchTemplateName><Version>1</Version></LaunchTemplateSpecification>
                <Overrides><member><InstanceType>%6$s</InstanceType></member></Overrides></LaunchTemplate></MixedInstancesPolicy>
                <Tags><member><Key>eks:cluster-name</Key><Value>t</Value></member><member><Key>eks:nodegroup-name</Key><Value>%1$s</Value></member></Tags>
                </member>""".formatted(
                        name,
                        groups.get(name).at("/scalingConfig/maxSize"),
                        instances.get(name).size(),
                        ZONE,
                        instances.get(name).stream().map(member::formatted).collect(joining()),
                        groups.get(name).at("/instanceTypes/0").asText());
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
