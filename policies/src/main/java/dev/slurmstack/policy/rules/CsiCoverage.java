package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scheduler does not ask whether a volume's driver runs on a node. The pod then stays in ContainerCreating. */
final class CsiCoverage implements Rule {
    @Override
    public About about() {
        return new About(
                "csi-coverage",
                Level.MANDATORY,
                "A CSI driver runs on every node where a pod may mount one of its volumes.",
                "Let the driver's DaemonSet tolerate and select those nodes, or install the driver.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Map<String, List<Workload>> users = new TreeMap<>();
        model.workloads()
                .forEach(workload -> drivers(workload, model.lookup())
                        .forEach(driver -> users.computeIfAbsent(driver, key -> new ArrayList<>())
                                .add(workload)));
        users.forEach((driver, mounting) -> {
            List<Workload> daemons = model.workloads().stream()
                    .filter(daemon -> daemon.isDaemon() && registers(daemon.pod(), driver))
                    .toList();
            Set<String> served = daemons.stream()
                    .flatMap(daemon -> schedule.reached(daemon).stream())
                    .map(Node::name)
                    .collect(toSet());
            for (Workload workload : mounting) {
                List<Node> missed = schedule.candidates(workload).stream()
                        .filter(node -> !served.contains(node.name()))
                        .toList();
                if (daemons.isEmpty()
                        && model.lookup().seesWholeCluster()
                        && !driver.startsWith("kubernetes.io/")
                        && driver.contains("csi")) {
                    verdicts.fails(
                            workload.item(),
                            "Its pod mounts a volume of " + driver + ", and nothing installs that driver.");
                } else if (!daemons.isEmpty() && !missed.isEmpty()) {
                    Coverage.fail(
                            daemons.get(0),
                            missed,
                            "where " + workload.ref() + " mounts a volume of " + driver,
                            verdicts);
                }
            }
        });
    }

    private static Stream<String> drivers(Workload workload, ObjectLookup lookup) {
        Stream<JsonNode> ofClaims = lookup.claimsOf(workload).stream()
                .flatMap(claim -> Stream.of(
                                lookup.volumeOf(claim.path("spec"))
                                        .map(volume -> volume.spec().at("/csi/driver")),
                                lookup.classOf(claim.path("spec"))
                                        .map(found -> found.object().json().path("provisioner")),
                                Optional.of(claim.at("/metadata/annotations/volume.kubernetes.io~1storage-provisioner"))
                                        .filter(JsonNode::isTextual))
                        .flatMap(Optional::stream)
                        .limit(1));
        return Stream.concat(ofClaims, workload.pod().volumes().stream().map(volume -> volume.at("/csi/driver")))
                .flatMap(name -> Json.optionalText(name).stream())
                .distinct();
    }

    /** By the folder of its socket. */
    private static boolean registers(Pod pod, String driver) {
        return Pattern.compile("/plugins/" + Pattern.quote(driver) + "[/\"]")
                .matcher(pod.spec().toString())
                .find();
    }
}
