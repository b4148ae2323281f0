package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.Webhook;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.PodIndex;
import dev.slurmstack.policy.model.Selector;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** While a webhook that fails closed is out of reach, the API server refuses all that it would have seen. */
final class Webhooks implements Rule {
    private static final String BINDING = "pods/binding";

    @Override
    public About about() {
        return new About(
                "webhook-lockout",
                Level.MANDATORY,
                "Each admission webhook with the failurePolicy Fail has a Service with pods behind it, and does not block the creation of its own pods. If every new pod depends on a single pod of a webhook, the finding is advisory.",
                "Leave the webhook's own namespace out with a namespaceSelector, or set failurePolicy: Ignore.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        List<Webhook> closed = Stream.of(Webhook.MUTATING, Webhook.VALIDATING)
                .flatMap(kind -> Webhook.all(lookup, kind).stream())
                .filter(webhook -> webhook.failsClosed()
                        && webhook.json().at("/clientConfig/service").isObject()
                        && !webhook.json().path("rules").isEmpty())
                .toList();
        if (!closed.isEmpty()) {
            var pods = new PodIndex(model.workloads());
            closed.forEach(webhook -> check(webhook, lookup, pods, verdicts));
        }
    }

    private static void check(Webhook webhook, ObjectLookup lookup, PodIndex pods, Verdicts verdicts) {
        JsonNode target = webhook.json().at("/clientConfig/service");
        String namespace = target.path("namespace").asText();
        String name = target.path("name").asText();
        Optional<KubeObject> service = lookup.find(namespace, "Service", name).map(Item::object);
        Optional<List<Workload>> behind = service.flatMap(pods::behind)
                .map(found -> found.stream().filter(Workload::causesPods).toList());
        int port = target.path("port").asInt(443);
        // A chart's operator may make the Service or its pods later.
        Verdicts ofTarget = verdicts.certainIf(!webhook.item().origin().isUsersChart());
        String its = "Its webhook " + webhook.name() + " fails closed, and calls Service/" + name + " of the namespace "
                + namespace;
        String fix = "Correct clientConfig.service, or install what serves the webhook.";
        if (Unknown.in(target)
                || (service.isEmpty() || behind.filter(List::isEmpty).isPresent())
                        && !lookup.seesEveryKindIn(namespace)) {
            Optional<String> elsewhere = lookup.ofKind("Service").stream()
                    .map(Item::object)
                    .filter(other -> service.isEmpty() && other.name().equals(name))
                    .map(KubeObject::namespace)
                    .findFirst();
            elsewhere.ifPresentOrElse(
                    other -> verdicts.inDoubt()
                            .fails(webhook.item(), its + ", but the one that we see is in " + other + ".", fix),
                    () -> verdicts.notChecked(
                            webhook.item().object().ref(),
                            "we do not see what is behind the Service " + name + " that it calls"));
        } else if (service.isEmpty()) {
            ofTarget.certainIf(webhook.item().origin().source() != Origin.Source.CHART)
                    .fails(webhook.item(), its + ", which nothing provides.", fix);
        } else if (behind.filter(List::isEmpty).isPresent()) {
            ofTarget.fails(webhook.item(), its + ", which has no pod behind it.", fix);
        } else if (behind.isPresent()
                && !Unknown.in(service.get().spec().path("ports"))
                && Json.items(service.get().spec().path("ports")).stream()
                        .noneMatch(own -> own.path("port").asInt() == port)) {
            verdicts.fails(webhook.item(), its + " on the port " + port + ", which that Service does not have.", fix);
        } else {
            behind.ifPresent(servers -> checkServers(webhook, servers, lookup, verdicts));
        }
    }

    private static void checkServers(Webhook webhook, List<Workload> servers, ObjectLookup lookup, Verdicts verdicts) {
        String namespace = servers.get(0).namespace();
        String names = Words.some(servers.stream().map(Workload::ref).toList());
        boolean ownNamespace = webhook.namespaces().matches(lookup.labelsOf(namespace));
        if (ownNamespace && servers.stream().allMatch(server -> standsBefore(webhook, server))) {
            // Helm makes a chart's pods before its webhooks, so the first ones may slip in.
            verdicts.certainIf(lookup.surelySelects(webhook.namespaces(), namespace)
                            && !webhook.isConditional()
                            && webhook.item().origin().source() != Origin.Source.CHART
                            && !Doubts.isLive(webhook.item()))
                    .fails(
                            webhook.item(),
                            "Its webhook " + webhook.name() + " fails closed and must approve the pods of " + names
                                    + ", which serve it. Whenever none of them is running, none can start.");
        } else if (servers.stream()
                                .mapToInt(server -> server.replicas().orElse(2))
                                .sum()
                        == 1
                && !webhook.isConditional()
                && isOptOut(webhook.namespaces())
                && webhook.objects().matches(Map.of())
                && (webhook.seesCreationOf("", "pods") || webhook.seesCreationOf("", BINDING))) {
            verdicts.inDoubt()
                    .fails(
                            webhook.item(),
                            "Its webhook " + webhook.name()
                                    + " fails closed for the pods of every namespace that it does not leave out. While the one pod of "
                                    + names + " is out of reach, none of them can start.",
                            "Set failurePolicy: Ignore, narrow its selectors, or run more replicas.");
        }
    }

    /** Whether it selects a namespace that has done nothing to be selected. */
    private static boolean isOptOut(Selector namespaces) {
        return namespaces.matches(Map.of("kubernetes.io/metadata.name", "any"));
    }

    /** A binding has no labels, and a ReplicaSet has those of its pods. */
    private static boolean standsBefore(Webhook webhook, Workload server) {
        boolean ofDeployment = server.item().object().kind().equals("Deployment");
        return webhook.objects().matches(server.pod().labels())
                        && (webhook.seesCreationOf("", "pods")
                                || ofDeployment && webhook.seesCreationOf("apps", "replicasets"))
                || webhook.objects().matches(Map.of())
                        && webhook.seesCreationOf("", BINDING)
                        && server.pod().nodeName().isEmpty();
    }
}
