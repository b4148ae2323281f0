package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What Helm or the API server would refuse, so that no pod comes of it at all. */
final class InputValid implements Rule {
    @Override
    public About about() {
        return new About(
                "input-valid",
                Level.MANDATORY,
                "Helm renders each release whose chart is at hand, and the API server would take each pod's names, mounts, resources and placement.",
                "Correct the value that the message names.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.refusals()
                .forEach(refusal ->
                        verdicts.fails(refusal.object(), refusal.origin(), refusal.reason(), about().remedy()));
        for (Workload workload : model.workloads()) {
            Pod pod = workload.pod();
            pod.containers().stream()
                    .filter(container -> container.limits().get(Resources.MEMORY) > 0
                            && container.limits().get(Resources.MEMORY) < Quantity.MI)
                    .forEach(container -> verdicts.fails(
                            workload.item(),
                            "Its container " + container.name()
                                    + " has a memory limit below 1Mi, in which nothing starts.",
                            "Write Mi or Gi: m means thousandths of a byte, and no unit means bytes."));
            Set<String> volumes = Stream.concat(
                            pod.volumes().stream(),
                            workload.claimTemplates().stream().map(claim -> claim.path("metadata")))
                    .map(volume -> volume.path("name").asText())
                    .collect(toSet());
            Stream.of(
                            repeated(pod.containers().stream().map(Container::name))
                                    .map(name -> "Two of its containers are named " + name + "."),
                            repeated(pod.volumes().stream()
                                            .map(volume -> volume.path("name").asText()))
                                    .map(name -> "Two of its volumes are named " + name + "."),
                            pod.containers().stream().flatMap(container -> faults(container, volumes)),
                            pod.tolerations().stream()
                                    .filter(InputValid::isRefused)
                                    .map(toleration -> "Its toleration " + toleration + " is not valid."))
                    .flatMap(Function.identity())
                    .forEach(fault -> verdicts.fails(workload.item(), fault + " The API server refuses such a pod."));
        }
    }

    private static boolean isRefused(Toleration toleration) {
        boolean exists = toleration.operator().equals(Toleration.EXISTS);
        return !toleration.effect().isEmpty() && !Taint.EFFECTS.contains(toleration.effect())
                || (exists
                        ? !toleration.value().isEmpty()
                        : toleration.key().isEmpty() || !toleration.operator().equals(Toleration.EQUAL));
    }

    private static Stream<String> faults(Container container, Set<String> volumes) {
        List<String> faults = new ArrayList<>();
        String its = "Its container " + container.name();
        container.requests().amounts().forEach((name, amount) -> {
            boolean limited = container.limits().amounts().containsKey(name);
            if (limited && amount > container.limits().get(name)) {
                faults.add(its + " requests more " + name + " than its limit.");
            } else if ((Resources.isExtended(name) || name.startsWith("hugepages-"))
                    && amount != container.limits().get(name)) {
                faults.add(its + " needs a limit of " + name + " that equals its request.");
            }
        });
        container.mounts().stream()
                .map(mount -> mount.path("name").asText())
                .filter(name ->
                        !volumes.contains(name) && volumes.stream().noneMatch(String::isEmpty) && !Unknown.in(name))
                .forEach(name -> faults.add(its + " mounts the volume " + name + ", which the pod does not have."));
        repeated(container.mounts().stream()
                        .map(mount -> mount.path("mountPath").asText()))
                .forEach(path -> faults.add(its + " has two mounts at " + path + "."));
        return faults.stream();
    }

    static Stream<String> repeated(Stream<String> names) {
        Set<String> seen = new HashSet<>();
        return names
                .filter(name -> !name.isEmpty() && !Unknown.in(name) && !seen.add(name))
                .distinct()
                .toList()
                .stream();
    }
}
