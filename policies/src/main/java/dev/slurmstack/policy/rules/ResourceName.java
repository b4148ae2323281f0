package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Device plugins differ in the names that they give the same hardware. */
final class ResourceName implements Rule {
    @Override
    public About about() {
        return new About(
                "resource-name",
                Level.MANDATORY,
                "Some node offers each resource that a pod asks for.",
                "Use the name that `kubectl describe node` shows under Allocatable, or add nodes and a device plugin that offer it.");
    }

    static List<String> missing(Workload workload, Set<String> offered) {
        Resources requests = workload.pod().requests();
        return requests.amounts().keySet().stream()
                .filter(name -> requests.get(name) > 0 && !offered.contains(name))
                .toList();
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Set<String> offered = schedule.offered();
        List<String> special = offered.stream()
                .filter(name -> name.contains("/") || name.startsWith("hugepages-"))
                .toList();
        for (Workload workload : model.workloads()) {
            for (String name : workload.causesPods() && (!workload.isDaemon() || schedule.reachesAny(workload))
                    ? missing(workload, offered)
                    : List.<String>of()) {
                if (model.unseenNodes().isPresent()) {
                    verdicts.notChecked(workload.ref(), model.unseenNodes().get());
                    continue;
                }
                Optional<String> meant = Suggest.nearest(name, offered).or(() -> Suggest.closest(name, special));
                boolean pluginToCome = meant.isEmpty()
                        && DevicePluginCoverage.pluginsOf(name, model).stream()
                                .anyMatch(plugin -> !plugin.origin().file().isEmpty() && schedule.reachesAny(plugin));
                verdicts.certainIf(!pluginToCome)
                        .fails(
                                workload.item(),
                                "Its pod asks for " + name + ", which no node offers."
                                        + meant.map(other -> " The nearest that one does is " + other + ".")
                                                .orElse(""),
                                meant.map(other -> "Ask for " + other + ", if that is what is meant.")
                                        .orElse(about().remedy()));
            }
        }
    }
}
