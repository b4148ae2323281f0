package dev.slurmstack.policy.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.Pod;
import java.util.Optional;

/** A range of ports, of which a connection takes any one. */
public record Ports(String protocol, int first, int last) {
    public static Ports tcp(int port) {
        return new Ports("TCP", port, port);
    }

    /** The port of a pod that a Service's port leads to. */
    static Optional<Ports> behind(JsonNode servicePort, Pod pod) {
        String protocol = Json.text(servicePort.path("protocol"), "TCP");
        return number(
                        Json.text(
                                servicePort.path("targetPort"),
                                servicePort.path("port").asText()),
                        protocol,
                        pod)
                .map(port -> new Ports(protocol, port, port));
    }

    /** @param port a number, or the name of one of the pod's ports */
    static Optional<Integer> number(String port, String protocol, Pod pod) {
        return port.matches("[0-9]{1,5}")
                ? Optional.of(Integer.valueOf(port))
                : pod.running().stream()
                        .flatMap(container -> container.ports().stream())
                        .filter(own -> own.path("name").asText().equals(port)
                                && Json.text(own.path("protocol"), "TCP").equals(protocol))
                        .map(own -> own.path("containerPort").asInt())
                        .findFirst();
    }

    @Override
    public String toString() {
        return protocol + " " + first + (first == last ? "" : "-" + last);
    }
}
