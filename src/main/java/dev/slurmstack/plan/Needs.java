package dev.slurmstack.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.Sections;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What features need of the cluster. Each adds to these lists.
 *
 * @param daemons more of Slurm's own pods
 * @param services pods for which workers leave room
 * @param onNodes pods that run beside each worker of some pools
 * @param addonRights by add-on, the statements of its role's policy
 * @param zones those that must have a subnet
 * @param assumed what an existing cluster is said to hold
 * @param images those that no pod runs, and that a registry must have all the same
 */
public record Needs(
        List<SlurmPod> daemons,
        List<Requests.Service> services,
        List<Requests.OnNodes> onNodes,
        List<Addon> addons,
        Map<Addon, List<ObjectNode>> addonRights,
        List<String> zones,
        List<KubeObject> assumed,
        List<String> images) {
    static Needs of(Site site) {
        var needs = new Needs(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new EnumMap<>(Addon.class),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        Sections.all(Feature.class).forEach(feature -> feature.addNeeds(site, needs));
        return needs;
    }
}
