package dev.slurmstack.policy.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.PodIndex;
import dev.slurmstack.policy.model.Reference;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The connections to Services: from the pods whose settings name one, and from anyone at all. */
public final class ServiceFlows {
    /** A host as a setting has it: alone, after a scheme or a user, or before a port. */
    private static final Pattern HOST = Pattern.compile(
            "(?:^|(?<url>://|@)|[=,\\s])(?<name>[a-z][-a-z0-9]*+)(?:\\.(?<namespace>[-a-z0-9]++)(?:\\.svc[-.a-z]*+)?)?(?::(?<port>[0-9]{1,5}))?(?=$|[/,\\s])");

    private static final Pattern HOST_SETTING = Pattern.compile("(?i).*(host|server|addr|address|endpoint|url)s?");
    private static final Pattern STORAGE = Pattern.compile("(?im)^\\s*Storage(Host|Port)\\s*=\\s*(\\S+)");
    private static final int DATABASE_PORT = 3306;

    private final ObjectLookup lookup;
    private final PodIndex pods;

    public ServiceFlows(ObjectLookup lookup, PodIndex pods) {
        this.lookup = lookup;
        this.pods = pods;
    }

    static boolean usesClusterDns(Workload workload) {
        return !Set.of("None", "Default")
                .contains(workload.pod().spec().path("dnsPolicy").asText());
    }

    /** For each port of the Service, the flows of which one must be open for it to be of any use. */
    public List<List<Flow>> into(KubeObject service) {
        List<Workload> servers = serversOf(service);
        return Json.items(service.spec().path("ports")).stream()
                .map(port -> servers.stream()
                        .flatMap(server -> Ports.behind(port, server.pod()).stream()
                                .map(ports -> new Flow(
                                        Flow.Other.ANYONE,
                                        new Flow.Pods(server),
                                        ports,
                                        "through " + service.ref(),
                                        false)))
                        .toList())
                .filter(flows -> !flows.isEmpty())
                .toList();
    }

    /** Those that its variables and arguments call for, and for slurmdbd the one to its database. */
    public List<Flow> from(Workload client) {
        List<Flow> flows = new ArrayList<>();
        for (Container container : client.pod().containers()) {
            container.words().forEach(word -> named(client, "", word, flows));
            Json.items(container.json().path("env"))
                    .forEach(variable ->
                            named(client, variable.path("name").asText(), Json.text(variable.path("value")), flows));
        }
        if (client.pod().runs("slurmdbd").isPresent()) {
            database(client, flows);
        }
        return flows;
    }

    private void named(Workload client, String setting, String text, List<Flow> flows) {
        for (Matcher host = HOST.matcher(text); host.find(); ) {
            // A bare word may be a name of anything.
            if (host.group("url") != null
                    || host.group("port") != null
                    || host.group("namespace") != null
                    || HOST_SETTING.matcher(setting).matches()) {
                Optional<Integer> port = Optional.ofNullable(host.group("port")).map(Integer::valueOf);
                // A bare URL may be one that the pod only shows to people.
                boolean meant =
                        port.isPresent() || HOST_SETTING.matcher(setting).matches();
                serviceOf(host, client)
                        .ifPresent(service ->
                                connect(client, service, port, "which it names as " + service.ref(), meant, flows));
            }
        }
    }

    private void database(Workload slurmdbd, List<Flow> flows) {
        Map<String, String> storage = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        slurmdbd.item()
                .madeFrom()
                .ifPresent(
                        resource -> storage.putAll(Json.textMap(resource.spec().path("storageConfig"))));
        Reference.ofVolumes(slurmdbd.pod())
                .flatMap(reference -> lookup.find(slurmdbd.namespace(), reference.kind(), reference.name()).stream())
                .flatMap(holder -> Stream.of("data", "stringData")
                        .map(field -> holder.object()
                                .json()
                                .path(field)
                                .path("slurmdbd.conf")
                                .asText()))
                .flatMap(text -> STORAGE.matcher(text).results())
                .forEach(line -> storage.put(line.group(1), line.group(2)));
        String name = storage.getOrDefault("host", "localhost");
        int port = storage.getOrDefault("port", "").matches("[0-9]{1,5}")
                ? Integer.parseInt(storage.get("port"))
                : DATABASE_PORT;
        String purpose = "for Slurm's database";
        Optional<KubeObject> service =
                Optional.of(HOST.matcher(name)).filter(Matcher::matches).flatMap(host -> serviceOf(host, slurmdbd));
        if (service.filter(found -> !serversOf(found).isEmpty()).isPresent()) {
            connect(slurmdbd, service.get(), Optional.of(port), purpose, true, flows);
        } else if (!name.equals("localhost") && !name.startsWith("127.")) {
            flows.add(new Flow(new Flow.Pods(slurmdbd), Flow.Other.OUTSIDE, Ports.tcp(port), purpose, true));
        }
    }

    private Optional<KubeObject> serviceOf(Matcher host, Workload client) {
        return lookup.find(
                        Objects.requireNonNullElse(host.group("namespace"), client.namespace()),
                        "Service",
                        host.group("name"))
                .map(Item::object);
    }

    /** Where no port is named, only a Service with one port tells which is meant. */
    private void connect(
            Workload client,
            KubeObject service,
            Optional<Integer> port,
            String purpose,
            boolean vital,
            List<Flow> flows) {
        List<JsonNode> offered = Json.items(service.spec().path("ports"));
        List<Workload> servers = serversOf(service);
        offered.stream()
                .filter(own ->
                        port.map(number -> own.path("port").asInt() == number).orElse(offered.size() == 1))
                .limit(1)
                .forEach(own -> servers.stream()
                        .filter(server -> server != client)
                        .forEach(server -> Ports.behind(own, server.pod())
                                .ifPresent(ports -> flows.add(Flow.between(client, server, ports, purpose, vital)))));
        if (usesClusterDns(client) && servers.stream().anyMatch(server -> server != client)) {
            flows.add(Flow.lookup(client, vital));
        }
    }

    private List<Workload> serversOf(KubeObject service) {
        return pods.behind(service).orElse(List.of()).stream()
                .filter(Workload::causesPods)
                .toList();
    }
}
