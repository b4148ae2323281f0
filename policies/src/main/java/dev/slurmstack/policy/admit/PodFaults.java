package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import java.util.List;
import java.util.stream.Stream;

/** Why the API server would refuse a pod, in any namespace. */
public final class PodFaults {
    private static final int HIGHEST_PORT = 65_535;
    private static final List<String> PROTOCOLS = List.of("TCP", "UDP", "SCTP");
    private static final List<String> PULL_POLICIES = List.of("Always", "IfNotPresent", "Never");
    private static final List<String> DNS_POLICIES =
            List.of("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None");
    private static final List<String> PROBES = List.of("livenessProbe", "readinessProbe", "startupProbe");
    private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc");
    private static final List<String> OWN_FIELDS = List.of(
            "metadata.name",
            "metadata.namespace",
            "metadata.uid",
            "spec.nodeName",
            "spec.host",
            "spec.serviceAccountName",
            "status.hostIP",
            "status.hostIPs",
            "status.podIP",
            "status.podIPs");

    private final Pod pod;
    /** Whether it is all here: neither does Slinky's operator complete it, nor is it a profile's sketch. */
    private final boolean asWritten;

    private final Faults faults = new Faults();

    private PodFaults(Pod pod, boolean asWritten) {
        this.pod = pod;
        this.asWritten = asWritten;
    }

    public static List<String> of(Workload workload, ObjectLookup lookup) {
        var found = new PodFaults(
                workload.pod(), workload.item().madeFrom().isEmpty() && !lookup.isSketch(workload.item()));
        found.checkPod();
        workload.pod().containers().forEach(found::check);
        VolumeFaults.check(workload, found.faults);
        PlacementFaults.check(workload.pod(), found.faults);
        ResourceFaults.of(workload.pod()).forEach(found.faults::add);
        return found.faults.all();
    }

    private void checkPod() {
        JsonNode spec = pod.spec();
        NameForm.repeated(pod.containers().stream().map(Container::name))
                .forEach(name -> faults.add("Two of its containers are named " + name + "."));
        if (asWritten) {
            faults.name(NameForm.LABEL, "Its hostname", spec.path("hostname"));
            faults.name(NameForm.LABEL, "Its subdomain", spec.path("subdomain"));
        }
        faults.name(NameForm.SUBDOMAIN, "Its serviceAccountName", spec.path("serviceAccountName"));
        faults.oneOf("Its restartPolicy", spec.path("restartPolicy"), List.of("Always", "OnFailure", "Never"));
        faults.oneOf("Its dnsPolicy", spec.path("dnsPolicy"), DNS_POLICIES);
        faults.add(
                spec.path("dnsPolicy").asText().equals("None")
                        && spec.at("/dnsConfig/nameservers").isEmpty()
                        && !Unknown.in(spec.path("dnsConfig")),
                () -> "Its dnsPolicy is None, which needs dnsConfig.nameservers.");
        faults.add(
                Json.isTrue(spec.path("hostPID")) && Json.isTrue(spec.path("shareProcessNamespace")),
                () -> "It has both hostPID and shareProcessNamespace.");
        faults.add(
                hasOwnUsers()
                        && (pod.hostNetwork()
                                || Json.isTrue(spec.path("hostPID"))
                                || Json.isTrue(spec.path("hostIPC"))),
                () -> "It has hostUsers: false, which rules out hostNetwork, hostPID and hostIPC.");
        checkSecurity("Its pod", spec.path("securityContext"));
    }

    private boolean hasOwnUsers() {
        return pod.spec().hasNonNull("hostUsers")
                && !Json.isTrue(pod.spec().path("hostUsers"))
                && !Unknown.in(pod.spec().path("hostUsers"));
    }

    private void check(Container container) {
        String its = "Its container " + container.name();
        JsonNode json = container.json();
        faults.name(NameForm.LABEL, "The name of its container", json.path("name"));
        faults.add(asWritten && json.isObject() && container.image().isEmpty(), () -> its + " has no image.");
        faults.add(
                !container.image().equals(container.image().strip()),
                () -> its + " has a space at an end of its image.");
        faults.oneOf("Its imagePullPolicy", json.path("imagePullPolicy"), PULL_POLICIES);
        faults.oneOf(
                "Its terminationMessagePolicy",
                json.path("terminationMessagePolicy"),
                List.of("File", "FallbackToLogsOnError"));
        if (json.has("ports")) {
            container.ports().forEach(port -> checkPort(its, port));
            NameForm.repeated(container.ports().stream().map(port -> Json.text(port.path("name"))))
                    .forEach(name -> faults.add(its + " has two ports named " + name + "."));
        }
        Json.items(json.path("env")).forEach(variable -> checkVariable(its, variable));
        for (String field : List.of("command", "args")) {
            Json.items(json.path(field))
                    .forEach(word -> faults.add(
                            !word.isTextual() && !word.isNull(),
                            () -> its + " has " + word + " in its " + field
                                    + ", which must be text: put it in quotes."));
        }
        for (String probe : PROBES) {
            if (json.path(probe).isObject()) {
                checkProbe(its, probe, container);
            }
        }
        checkSecurity(its, json.path("securityContext"));
        for (JsonNode claim : json.path("resources").path("claims")) {
            String name = claim.path("name").asText();
            JsonNode declared = pod.spec().path("resourceClaims");
            faults.add(
                    !Unknown.in(declared)
                            && !Unknown.in(claim)
                            && !declared.findValuesAsText("name").contains(name),
                    () -> its + " uses the claim " + name + ", which is not among the pod's resourceClaims.");
        }
    }

    private void checkSecurity(String its, JsonNode security) {
        if (!security.isObject()) {
            return;
        }
        boolean escalates = security.path("privileged").booleanValue()
                || Json.texts(security.at("/capabilities/add")).contains("CAP_SYS_ADMIN");
        faults.add(
                escalates && !security.path("allowPrivilegeEscalation").asBoolean(true),
                () -> its
                        + " is privileged or adds CAP_SYS_ADMIN, and so cannot have allowPrivilegeEscalation: false.");
        faults.add(
                security.path("procMount").asText().equals("Unmasked")
                        && !hasOwnUsers()
                        && !Unknown.in(pod.spec().path("hostUsers")),
                () -> its + " has procMount: Unmasked, which needs hostUsers: false.");
        for (String id : List.of("runAsUser", "runAsGroup", "fsGroup")) {
            faults.between("Its " + id, security.path(id), 0, Integer.MAX_VALUE);
        }
        for (String profile : List.of("seccompProfile", "appArmorProfile")) {
            JsonNode type = security.path(profile).path("type");
            faults.oneOf("The type of its " + profile, type, List.of("RuntimeDefault", "Localhost", "Unconfined"));
            faults.add(
                    type.asText().equals("Localhost") && !security.path(profile).hasNonNull("localhostProfile"),
                    () -> its + " has a " + profile + " of the type Localhost, and no localhostProfile.");
        }
    }

    private void checkPort(String its, JsonNode port) {
        faults.name(NameForm.PORT, "The name of its port", port.path("name"));
        faults.oneOf("The protocol of its port", port.path("protocol"), PROTOCOLS);
        JsonNode number = port.path("containerPort");
        int host = port.path("hostPort").asInt();
        if (!Unknown.in(port)) {
            faults.add(
                    !number.isNumber()
                            || number.asLong() < 1
                            || number.asLong() > HIGHEST_PORT
                            || host < 0
                            || host > HIGHEST_PORT,
                    () -> its + " has the port " + port + ", whose number must be from 1 to " + HIGHEST_PORT
                            + ", without quotes.");
            faults.add(
                    pod.hostNetwork() && host != 0 && host != number.asInt(),
                    () -> its + " is on the host's network, so its hostPort " + host
                            + " must equal its containerPort.");
        }
    }

    private void checkVariable(String its, JsonNode variable) {
        String name = variable.path("name").asText();
        JsonNode value = variable.path("value");
        faults.name(NameForm.VARIABLE, "The name of its variable", variable.path("name"));
        faults.add(
                value.isNumber() || value.isBoolean() || value.isContainerNode(),
                () -> its + " has the variable " + name + ", whose value must be text: put it in quotes.");
        faults.add(
                !Json.text(value).isEmpty() && variable.path("valueFrom").isObject(),
                () -> its + " has the variable " + name + " with both a value and a valueFrom.");
        JsonNode field = variable.path("valueFrom").path("fieldRef").path("fieldPath");
        if (field.isTextual() && !field.textValue().endsWith("']")) {
            faults.oneOf("The fieldPath of its variable " + name, field, OWN_FIELDS);
        }
    }

    private void checkProbe(String its, String field, Container container) {
        JsonNode probe = container.json().path(field);
        long handlers = HANDLERS.stream().filter(probe::hasNonNull).count();
        faults.add(
                container.phase() == Container.Phase.INIT,
                () -> its + " has a " + field + ", which an init container cannot have.");
        faults.add(
                handlers > 1 || handlers == 0 && asWritten,
                () -> its + " has a " + field + ", which needs exactly one of " + String.join(", ", HANDLERS) + ".");
        faults.add(
                !field.equals("readinessProbe")
                        && probe.path("successThreshold").asInt() > 1,
                () -> its + " has a " + field + " whose successThreshold is not 1.");
        Stream.of("httpGet", "tcpSocket", "grpc")
                .forEach(handler -> faults.add(
                        asWritten
                                && probe.path(handler).isObject()
                                && !probe.path(handler).hasNonNull("port"),
                        () -> its + " has a " + field + " with no port."));
        HANDLERS.forEach(handler ->
                faults.port("The port of its " + field, probe.path(handler).path("port")));
    }
}
