package dev.slurmstack.rehearsal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.slurmstack.charts.Rendering;
import dev.slurmstack.data.Words;
import dev.slurmstack.plan.JoinPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.rehearsal.cluster.Landing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The sections of a rehearsal's report. */
record RehearsalReport(Stage stage, Plan plan, String engineVersion) {
    String advice(List<EngineRun.Violation> violations) {
        return violations.stream()
                .map(violation -> violation.level() + "  [" + violation.rule() + "] " + violation.message() + "\n\n")
                .collect(joining());
    }

    /** One row for each workload, and the scheduler's reason for each that has a Pending pod. */
    String pods(List<Landing> landings) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("NAMESPACE", "WORKLOAD", "BOUND", "WHERE")));
        landings.stream()
                .collect(groupingBy(
                        landing -> landing.namespace() + " " + landing.owner(), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(pods -> {
                    List<String> nodes =
                            pods.stream().flatMap(pod -> pod.node().stream()).toList();
                    rows.add(List.of(
                            pods.get(0).namespace(),
                            pods.get(0).owner(),
                            nodes.size() + "/" + pods.size(),
                            where(nodes)));
                });
        return Words.table(rows)
                + landings.stream()
                        .flatMap(pod ->
                                pod.reason().map(reason -> "\nPending  " + pod.owner() + ": " + reason + "\n").stream())
                        .distinct()
                        .collect(joining());
    }

    private String where(List<String> nodes) {
        if (nodes.size() <= 2) {
            return nodes.isEmpty() ? "Pending" : String.join(", ", new TreeSet<>(nodes));
        }
        return nodes.stream()
                .collect(groupingBy(
                        node -> stage.cluster().nodes().poolOf(node).orElse(node), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(pool -> pool.getValue() + " on " + pool.getKey())
                .collect(joining(", "));
    }

    /** What was real, and what was a stand-in. */
    String parts(List<String> alsoReal) {
        String kubernetes =
                stage.cluster().api().client().getKubernetesVersion().getGitVersion();
        List<String> real = new ArrayList<>(List.of(
                "Pulumi " + engineVersion + ", with its state and the policy pack",
                "etcd, and Kubernetes " + kubernetes + ": API server, scheduler, controller manager"));
        List<String> standIns = new ArrayList<>(List.of(
                plan.eks().isPresent()
                        ? "AWS: resources are recorded, node groups become Nodes with made-up network labels, add-ons become pods"
                        : "the existing cluster: its Nodes and objects, as the stack file declares them"));
        plan.eks()
                .ifPresent(eks -> standIns.add("your AWS account: its zones, quotas and reservations are not checked"));
        stage.kubernetes()
                .ifPresentOrElse(
                        provider -> {
                            standIns.add(
                                    "the Kubernetes provider: objects are applied as recorded (--real uses the real one)");
                            named("Helm and the charts of ", provider.releases(Rendering.Basis.HELM))
                                    .ifPresent(real::add);
                            named("profiles in place of the charts of ", provider.releases(Rendering.Basis.PROFILE))
                                    .ifPresent(standIns::add);
                        },
                        () -> real.add("the Kubernetes provider, with its waits, Helm and every chart"));
        real.addAll(alsoReal);
        standIns.add("Pulumi's Java host: the program is started directly");
        standIns.add("Slinky's operator: its pods are our prediction");
        if (plan.pools().stream().anyMatch(Pool::scales)) {
            standIns.add("KEDA and the node autoscaler: each pool that scales is at its max");
        }
        if (!plan.configSecrets().isEmpty()) {
            standIns.add("your secrets: " + String.join(", ", plan.configSecrets()));
        }
        plan.join().ifPresent(join -> standIns.add("no host of `externalNodes` was reached. " + JoinPlan.ROUTING));
        standIns.add("kubelets and volumes: pods are bound and marked ready, and no container runs");
        return "Real:      " + String.join("\n           ", real) + "\nStand-in:  "
                + String.join("\n           ", standIns) + "\n";
    }

    private static Optional<String> named(String what, List<String> releases) {
        return releases.isEmpty() ? Optional.empty() : Optional.of(what + String.join(", ", releases));
    }
}
