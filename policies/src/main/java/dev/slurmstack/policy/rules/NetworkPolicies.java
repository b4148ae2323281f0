package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.PodIndex;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.network.Firewall;
import dev.slurmstack.policy.network.Flow;
import dev.slurmstack.policy.network.ServiceFlows;
import dev.slurmstack.policy.network.SlurmFlows;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A policy that selects a pod closes every port that no policy opens, and all pods still look healthy. */
final class NetworkPolicies implements Rule {
    /** Their policies can open what a NetworkPolicy closes. */
    private static final Pattern OTHER_POLICIES =
            Pattern.compile("cilium\\.io|.*projectcalico\\.org|policy\\.networking\\.k8s\\.io|crd\\.antrea\\.io");

    private static final Pattern ENFORCERS = Pattern.compile("calico|tigera|cilium|antrea|kube-router");

    private record Blame(String policy, boolean certain) {}

    @Override
    public About about() {
        return new About(
                "network-policy",
                Level.MANDATORY,
                "No NetworkPolicy blocks a connection that Slurm needs: between its daemons, to its database, back to srun, or to DNS. None cuts off a Service either. The network is assumed to enforce policies, except in a new EKS cluster where nothing turns enforcement on.",
                "Add a rule for that port and peer, or narrow the policy's podSelector. Set SrunPortRange to give srun a range that a rule can name.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        List<Item> policies = lookup.ofKind("networking.k8s.io", "NetworkPolicy");
        if (policies.isEmpty()) {
            return;
        }
        var pods = new PodIndex(model.workloads());
        var firewall = new Firewall(policies, pods, lookup);
        var services = new ServiceFlows(lookup, pods);
        boolean onlyThese = model.items().stream()
                .noneMatch(item -> item.object().kind().endsWith("Policy")
                        && OTHER_POLICIES.matcher(item.object().group()).matches());
        boolean enforced = isEnforced(model);
        Map<Blame, List<Firewall.Cut>> cuts = new LinkedHashMap<>();
        BiConsumer<Firewall.Cut, Boolean> blame = (cut, vital) -> {
            KubeObject policy = cut.policies().get(0).object();
            boolean certain = vital && onlyThese && enforced && lookup.seesAllOf(policy.namespace());
            cuts.computeIfAbsent(new Blame(policy.id(), certain), key -> new ArrayList<>())
                    .add(cut);
        };
        Stream.concat(
                        SlurmFlows.of(model).stream(),
                        model.workloads().stream()
                                .filter(Workload::causesPods)
                                .flatMap(workload -> services.from(workload).stream()))
                .flatMap(flow -> firewall.cuts(flow).stream())
                .forEach(cut -> blame.accept(cut, cut.whole() && cut.flow().vital()));
        for (Item service : lookup.ofKind("", "Service")) {
            List<List<Flow>> ports = services.into(service.object());
            // To close some ports of a Service is what a policy is for. Some Services are there only for metrics or for
            // names.
            if (service.origin().source() != Origin.Source.CHART
                    && ports.stream()
                            .flatMap(List::stream)
                            .noneMatch(flow -> firewall.cuts(flow).isEmpty())) {
                boolean headless =
                        service.object().spec().path("clusterIP").asText().equals("None");
                boolean forMetrics = service.object().name().contains("metrics")
                        || service.object()
                                .spec()
                                .path("ports")
                                .valueStream()
                                .allMatch(port -> port.path("name").asText().contains("metrics"));
                ports.forEach(flows -> blame.accept(firewall.cuts(flows.get(0)).get(0), !headless && !forMetrics));
            }
        }
        cuts.forEach((blamed, own) -> {
            if (blamed.certain || !cuts.containsKey(new Blame(blamed.policy, true))) {
                verdicts.certainIf(blamed.certain)
                        .fails(
                                own.get(0).policies().get(0),
                                describe(own)
                                        + (enforced
                                                ? ""
                                                : " That takes effect once the VPC CNI has enableNetworkPolicy."));
            }
        });
    }

    /** A new EKS cluster ignores policies, until its CNI is told otherwise or another joins it. */
    private static boolean isEnforced(ClusterModel model) {
        return !model.lookup().seesWholeCluster()
                || model.lookup().find(Addon.NAMESPACE, "ConfigMap", Addon.CNI_SETTINGS).stream()
                        .anyMatch(settings -> Json.isTrue(
                                settings.object().json().path("data").path(Addon.ENFORCES_POLICIES)))
                || model.workloads().stream()
                        .anyMatch(workload -> ENFORCERS.matcher(workload.ref()).find());
    }

    private static String describe(List<Firewall.Cut> cuts) {
        List<String> others = cuts.stream()
                .flatMap(cut -> cut.policies().stream().skip(1))
                .map(policy -> policy.object().ref())
                .distinct()
                .toList();
        List<String> closed = cuts.stream()
                .map(cut -> (cut.whole() ? "" : "part of the ") + cut.direction() + " " + cut.flow())
                .distinct()
                .toList();
        return "It closes " + Words.some(closed, "; ") + "."
                + (others.isEmpty() ? "" : " Nor is that opened by " + Words.some(others) + ".");
    }
}
