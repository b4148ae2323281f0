package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The scheduler does not keep the users of a ReadWriteOnce claim together. The second node then cannot attach it. */
final class ClaimAccess implements Rule {
    private static final int MOST_TRIED = 300;

    @Override
    public About about() {
        return new About(
                "claim-access",
                Level.MANDATORY,
                "The pods that mount a ReadWriteOnce claim are all on one node.",
                "Use ReadWriteMany with a class that has it, or give each pod its own claim through volumeClaimTemplates.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Map<String, List<Workload>> users = new HashMap<>();
        model.workloads().stream()
                .filter(workload -> !workload.isTransient())
                .forEach(workload -> workload.pod()
                        .claims()
                        .forEach(claim -> users.computeIfAbsent(
                                        workload.namespace() + "/" + claim, key -> new ArrayList<>())
                                .add(workload)));
        for (Item claim : model.lookup().ofKind("PersistentVolumeClaim")) {
            List<String> modes = Json.texts(claim.object().spec().path("accessModes"));
            List<Workload> mounting = users.getOrDefault(
                    claim.object().namespace() + "/" + claim.object().name(), List.of());
            List<Workload> pods = mounting.stream()
                    .flatMap(workload ->
                            Collections.nCopies(
                                    workload.replicas()
                                            .orElseGet(() ->
                                                    schedule.reached(workload).size()),
                                    workload)
                                    .stream())
                    .limit(MOST_TRIED)
                    .toList();
            if (pods.size() < 2
                    || modes.isEmpty()
                    || !modes.stream().allMatch(mode -> mode.startsWith("ReadWriteOnce"))) {
                continue;
            }
            String who = "It is " + modes.get(0) + ", and the pods of "
                    + Words.some(mounting.stream().map(Workload::ref).toList());
            if (modes.contains("ReadWriteOncePod")) {
                verdicts.fails(claim, who + " all mount it.");
            } else if (mounting.stream()
                            .flatMap(workload -> schedule.candidates(workload).stream())
                            .map(Node::name)
                            .distinct()
                            .count()
                    > 1) {
                boolean apart = mounting.stream()
                                .anyMatch(workload -> workload.isDaemon()
                                        && schedule.reached(workload).size() > 1)
                        || !schedule.canShareNode(pods);
                if (apart || mounting.stream().noneMatch(ClaimAccess::staysWithOthers)) {
                    verdicts.certainIf(apart)
                            .fails(claim, who + (apart ? " cannot share one node." : " may land on different nodes."));
                }
            }
        }
    }

    private static boolean staysWithOthers(Workload workload) {
        return workload.pod()
                .spec()
                .at("/affinity/podAffinity/" + NodeAffinity.REQUIRED)
                .findValuesAsText("topologyKey")
                .contains(Labels.HOSTNAME);
    }
}
