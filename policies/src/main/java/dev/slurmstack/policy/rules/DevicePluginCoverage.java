package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.Catalog;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.RenderedRelease;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A node offers its devices only while their plugin runs on it. */
final class DevicePluginCoverage implements Rule {
    /** For the start of a resource's name, the words by which its plugin's name or image is known. */
    private static final Map<String, Pattern> PLUGINS = new TreeMap<>(Map.of(
            "nvidia.com/gpu",
            Pattern.compile("nvidia|nvcr\\.io"),
            "aws.amazon.com/neuron",
            Pattern.compile("neuron"),
            Allocatable.EFA,
            Pattern.compile("\\befa\\b"),
            "huawei.com/",
            Pattern.compile("ascend|huawei|\\bnpu\\b"),
            "amd.com/gpu",
            Pattern.compile("rocm|amdgpu|amd-gpu"),
            "habana.ai/",
            Pattern.compile("habana"),
            "rdma/",
            Pattern.compile("rdma")));

    @Override
    public About about() {
        return new About(
                "device-plugin-coverage",
                Level.MANDATORY,
                "A device plugin runs on every node that has its devices. In a new cluster, each device that a pod asks for has a plugin.",
                "Let the plugin tolerate and select those nodes, or install it.");
    }

    static List<Workload> pluginsOf(String resource, ClusterModel model) {
        return PLUGINS.keySet().stream()
                .filter(resource::startsWith)
                .limit(1)
                .flatMap(prefix -> model.workloads().stream()
                        .filter(daemon -> daemon.isDaemon() && isPlugin(daemon, PLUGINS.get(prefix))))
                .toList();
    }

    private static boolean isPlugin(Workload daemon, Pattern words) {
        String names = (daemon.ref() + " "
                        + daemon.pod().containers().stream()
                                .map(Container::image)
                                .collect(joining(" ")))
                .toLowerCase(Locale.ROOT);
        boolean registers = names.contains("device-plugin")
                || daemon.pod().volumes().stream()
                        .anyMatch(volume -> volume.at("/hostPath/path").asText().contains("kubelet/device-plugins"));
        return registers
                && words.matcher(names).find()
                && !daemon.ref().matches(".*(mps|feature-discovery|validator|exporter).*");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (String prefix : PLUGINS.keySet()) {
            List<Workload> plugins = pluginsOf(prefix, model);
            if (!plugins.isEmpty()) {
                Set<String> served = plugins.stream()
                        .flatMap(plugin -> schedule.reached(plugin).stream())
                        .map(Node::name)
                        .collect(toSet());
                List<Node> missed = model.nodes().stream()
                        .filter(node -> !served.contains(node.name()) && hasDevices(node, prefix))
                        .toList();
                if (!missed.isEmpty()) {
                    Coverage.fail(
                            plugins.get(0),
                            missed,
                            "so those nodes cannot offer " + prefix + (prefix.endsWith("/") ? "*" : ""),
                            verdicts);
                }
            } else if (model.lookup().seesWholeCluster()) {
                model.workloads().stream()
                        .filter(Workload::causesPods)
                        .forEach(workload -> workload.pod().requests().amounts().keySet().stream()
                                .filter(name -> name.startsWith(prefix))
                                .forEach(name -> verdicts.fails(
                                        workload.item(),
                                        "Its pod asks for " + name
                                                + ", and nothing installs the device plugin that offers it."
                                                + idleRelease(prefix, model))));
            }
        }
    }

    /** The plugin's release, if that is there and its values have turned the plugin off. */
    private static String idleRelease(String prefix, ClusterModel model) {
        return model.releases().stream()
                .map(RenderedRelease::ref)
                .filter(ref -> PLUGINS.get(prefix).matcher(ref).find())
                .findFirst()
                .map(ref -> " The values of " + ref + " render none.")
                .orElse("");
    }

    /** A node whose plugin has never run offers nothing, so its instance type tells too. */
    private static boolean hasDevices(Node node, String prefix) {
        return node.allocatable().amounts().entrySet().stream()
                        .anyMatch(offer -> offer.getKey().startsWith(prefix) && offer.getValue() > 0)
                || Catalog.find(node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""))
                        .flatMap(InstanceType::vendor)
                        .filter(vendor -> vendor.resource().equals(prefix))
                        .isPresent();
    }
}
