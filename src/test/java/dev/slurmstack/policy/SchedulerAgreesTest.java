package dev.slurmstack.policy;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.rules.Finding;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Dpods=10000 -Dseed=1} makes it larger, or another. */
class SchedulerAgreesTest {
    private static final int PODS = Integer.getInteger("pods", 600);
    private static final long SEED = Long.getLong("seed", 1);
    private static final int BATCH = 1000;
    private static final Pattern SCHEDULING = Pattern.compile("pod-.*|resource-name");

    @ParameterizedTest(name = "ExtendedResourceToleration: {0}")
    @ValueSource(booleans = {false, true})
    void onPodsThatDoNotCompete(boolean tolerates) {
        for (int done = 0; done < PODS / 2; done += BATCH) {
            var cluster =
                    new RandomCluster(SEED * 1_000_000 + done + (tolerates ? 1 : 0), Math.min(BATCH, PODS / 2 - done));
            List<KubeObject> pods = Stream.concat(cluster.residents.stream(), cluster.pods.stream())
                    .toList();
            List<KubeObject> nodes = cluster.nodes.stream()
                    .map(node -> tolerates
                            ? node.with(obj("metadata", obj("labels", obj("eks.amazonaws.com/nodegroup", "g"))))
                            : node)
                    .toList();
            Report report =
                    Checks.of(Stream.concat(nodes.stream(), pods.stream()).toList());
            Set<String> refused = report.at(Level.MANDATORY).stream()
                    .filter(finding -> SCHEDULING.matcher(finding.rule()).matches())
                    .map(Finding::object)
                    .collect(toSet());
            Map<String, Boolean> bound = (tolerates
                            ? RealScheduler.run(
                                    nodes,
                                    pods,
                                    ControlPlane::withScheduler,
                                    ControlPlane.Admission.EXTENDED_RESOURCE_TOLERATION)
                            : RealScheduler.run(nodes, pods, ControlPlane::withScheduler))
                    .bound();

            assertThat(report.notChecked()).isEmpty();
            assertThat(refused.size()).isBetween(cluster.pods.size() / 4, cluster.pods.size() * 3 / 4);
            assertThat(pods.stream()
                            .filter(pod -> bound.get(pod.name()) == refused.contains(pod.ref()))
                            .map(pod -> "bound: " + bound.get(pod.name())
                                    + Stream.concat(nodes.stream(), pods.stream())
                                            .filter(other -> other.labels()
                                                    .get("case")
                                                    .equals(pod.labels().get("case")))
                                            .map(other -> "\n" + other.json())
                                            .collect(joining())))
                    .isEmpty();
            System.out.println(cluster.pods.size() + " pods on " + nodes.size() + " nodes: " + refused.size()
                    + " refused by both, and no disagreement");
        }
    }

    @Test
    void onPodsUnderQuotasLimitRangesAndSecurityLevels() {
        Map<String, Integer> outcomes = new TreeMap<>();
        List<String> disagreements = new ArrayList<>();
        for (int done = 0; done < PODS; done += 2 * BATCH) {
            try (var sandbox = new Sandbox()) {
                var real = new RealAdmission(RealParts.controlPlane(sandbox).withControllers());
                var dice = new Dice(SEED * 1_000_000 + done);
                String version = real.version();
                List<RandomNamespace> namespaces = IntStream.range(
                                0, Math.min(2 * BATCH, PODS - done) / RandomNamespace.PODS)
                        .mapToObj(number -> new RandomNamespace(dice, "n" + number, version))
                        .toList();
                Map<String, RealAdmission.Fate> fates = real.fatesOf(namespaces);
                namespaces.forEach(namespace -> disagreements.addAll(disagreements(namespace, fates)));
                fates.values().forEach(fate -> outcomes.merge(fate.kind(), 1, Integer::sum));
            }
        }
        System.out.println(
                PODS + " pods under admission: " + outcomes + ", and " + disagreements.size() + " disagreements");
        assertThat(disagreements.stream().limit(40)).isEmpty();
        assertThat(outcomes)
                .hasSize(6)
                .allSatisfy((kind, count) -> assertThat(count).isGreaterThan(PODS / 40));
    }

    /** Each pod is judged beside those that the API server had let in before it. */
    private static List<String> disagreements(RandomNamespace namespace, Map<String, RealAdmission.Fate> fates) {
        List<KubeObject> present = new ArrayList<>(namespace.policies);
        List<String> disagreements = new ArrayList<>();
        for (KubeObject pod : namespace.pods) {
            RealAdmission.Fate fate = fates.get(pod.name());
            Report report = Checks.of(Stream.of(namespace.nodes, present, List.of(pod))
                    .flatMap(List::stream)
                    .toList());
            List<Finding> findings = report.at(Level.MANDATORY);
            Set<String> refusing = findings.stream()
                    .map(Finding::rule)
                    .filter(RealAdmission.RULES::contains)
                    .collect(toSet());
            boolean pending = findings.stream()
                    .anyMatch(finding -> finding.object().equals(pod.ref())
                            && SCHEDULING.matcher(finding.rule()).matches()
                            && !RealAdmission.RULES.contains(finding.rule()));
            boolean agrees = fate.isAdmitted()
                    ? refusing.isEmpty() && pending == fate.kind().equals("pending")
                    : refusing.contains(fate.kind());
            if (!agrees || !report.notChecked().isEmpty()) {
                disagreements.add("\n" + fate + "\n" + report.text()
                        + present.stream().map(other -> other.json() + "\n").collect(joining()) + pod.json());
            }
            if (fate.isAdmitted()) {
                present.add(pod);
            }
        }
        return disagreements;
    }

    /** Here the scheduler shows one order only, so it can refute two verdicts: "in no order", and "in every order". */
    @Test
    void onReplicasThatDoCompete() {
        var random = new Random(SEED);
        List<KubeObject> nodes = new ArrayList<>();
        List<KubeObject> pods = new ArrayList<>();
        Map<String, Report> reports = new TreeMap<>();
        for (int number = 0; number < Math.min(PODS / 5, 400); number++) {
            String id = "g" + number;
            List<KubeObject> own = IntStream.range(0, 2 + random.nextInt(3))
                    .mapToObj(index -> new PoolNodes(
                                    id,
                                    9,
                                    Map.of("case", id),
                                    List.of(),
                                    Resources.of(2000 + 1000 * random.nextInt(4), 1024)
                                            .with(Resources.PODS, 110),
                                    List.of(id + "a", id + "b"))
                            .node(index))
                    .toList();
            List<KubeObject> workloads = IntStream.range(0, 1 + random.nextInt(3))
                    .mapToObj(index -> workload(random, id, index))
                    .toList();
            nodes.addAll(own);
            workloads.forEach(workload -> IntStream.range(
                            0, workload.spec().path("replicas").asInt())
                    .forEach(index ->
                            pods.add(KubeObject.of("v1", "Pod", "default", workload.name() + "-" + index, (ObjectNode)
                                    workload.spec().path("template")))));
            reports.put(
                    id,
                    Checks.of(Stream.concat(own.stream(), workloads.stream()).toList()));
        }
        Map<String, Boolean> bound =
                RealScheduler.run(nodes, pods, ControlPlane::withScheduler).bound();
        Predicate<String> allBound =
                id -> bound.entrySet().stream().allMatch(pod -> !pod.getKey().startsWith(id + "-") || pod.getValue());
        Function<String, String> shown = id -> reports.get(id).text()
                + Stream.concat(nodes.stream(), pods.stream())
                        .filter(object -> object.name().startsWith(id + "-"))
                        .map(object -> "\n" + object.name() + " " + bound.get(object.name()) + " " + object.spec()
                                + object.json().at("/status/allocatable"))
                        .collect(joining());
        List<String> refused = reports.keySet().stream()
                .filter(id -> reports.get(id).refuses())
                .toList();
        List<String> clean = reports.keySet().stream()
                .filter(id -> Checks.summary(reports.get(id)).isEmpty())
                .toList();
        assertThat(Math.min(refused.size(), clean.size())).isGreaterThan(reports.size() / 8);
        assertThat(refused.stream().filter(allBound).map(shown)).isEmpty();
        assertThat(clean.stream().filter(allBound.negate()).map(shown)).isEmpty();
        System.out.println(reports.size() + " groups: " + refused.size() + " refused, " + clean.size()
                + " clean, and no disagreement");
    }

    private static KubeObject workload(Random random, String id, int index) {
        String name = id + "-w" + index;
        ObjectNode term = obj(
                "topologyKey",
                random.nextBoolean() ? Labels.HOSTNAME : Labels.ZONE,
                "labelSelector",
                obj("matchLabels", obj("app", id + "-w" + random.nextInt(index + 1))));
        int tie = random.nextInt(8);
        return KubeObject.workload(
                "Deployment",
                "default",
                name,
                Map.of("app", name),
                obj("replicas", 1 + random.nextInt(3)),
                obj(
                        "nodeSelector", obj("case", id),
                        "affinity",
                                Json.when(
                                        tie < 2,
                                        obj(
                                                tie == 0 ? "podAffinity" : "podAntiAffinity",
                                                obj(NodeAffinity.REQUIRED, arr(term)))),
                        "topologySpreadConstraints",
                                Json.when(
                                        tie == 2,
                                        arr(Json.merge(term, obj("maxSkew", 1, "whenUnsatisfiable", "DoNotSchedule")))),
                        "containers",
                                arr(obj(
                                        "name",
                                        "c",
                                        "image",
                                        "i:1",
                                        "resources",
                                        Resources.of(500L * (1 + random.nextInt(5)), 1)
                                                .asRequests(),
                                        "ports",
                                        Json.when(tie == 3, arr(obj("containerPort", 80, "hostPort", 80)))))));
    }
}
