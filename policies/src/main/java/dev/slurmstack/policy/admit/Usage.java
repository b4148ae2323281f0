package dev.slurmstack.policy.admit;

import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What an object takes from a quota, by the quota's names. */
public final class Usage {
    private static final Set<String> COUNTED_BY_SHORT_NAME = Set.of(
            "pods",
            "services",
            "secrets",
            "configmaps",
            "persistentvolumeclaims",
            "replicationcontrollers",
            "resourcequotas");

    private Usage() {}

    public static Resources of(Pod pod) {
        Resources overhead = Resources.read(pod.spec().path("overhead"));
        Resources limits = pod.ownLimits();
        return of(pod.ownRequests().plus(overhead), limits.plus(overhead.only(limits.amounts()::containsKey)))
                .plus(one("pods", ""));
    }

    static Resources of(Resources requests, Resources limits) {
        SortedMap<String, Long> usage = new TreeMap<>();
        requests.amounts().forEach((name, amount) -> {
            if (!name.contains("/")) {
                usage.put(name, amount);
            }
            if (!name.contains("/") || Resources.isExtended(name)) {
                usage.put("requests." + name, amount);
            }
        });
        limits.only(Set.of(Resources.CPU, Resources.MEMORY, Resources.DISK)::contains)
                .amounts()
                .forEach((name, amount) -> usage.put("limits." + name, amount));
        return new Resources(usage);
    }

    public static Resources of(Claim claim, ObjectLookup lookup) {
        long size = claim.size().map(Quantity::units).orElse(0L);
        Resources usage = one("persistentvolumeclaims", "").with("requests.storage", size);
        return Json.optionalText(claim.spec().path("storageClassName"))
                .or(() ->
                        lookup.classOf(claim.spec()).map(found -> found.object().name()))
                .map(name -> name + ".storageclass.storage.k8s.io/")
                .map(prefix -> usage.with(prefix + "persistentvolumeclaims", 1).with(prefix + "requests.storage", size))
                .orElse(usage);
    }

    /** Of anything but a pod or a claim. */
    public static Resources of(KubeObject object, String plural) {
        Resources usage = one(plural, object.group());
        if (object.kind().equals("Deployment")) {
            return usage.plus(one("replicasets", "apps"));
        }
        String type = object.spec().path("type").asText();
        if (!plural.equals("services") || !type.equals("NodePort") && !type.equals("LoadBalancer")) {
            return usage;
        }
        boolean eachGetsOne = type.equals("NodePort")
                || object.spec().path("allocateLoadBalancerNodePorts").asBoolean(true);
        long ports = Json.items(object.spec().path("ports")).stream()
                .filter(port -> eachGetsOne || port.path("nodePort").asInt() != 0)
                .count();
        return usage.with("services.nodeports", ports)
                .with("services.loadbalancers", type.equals("LoadBalancer") ? 1 : 0);
    }

    private static Resources one(String plural, String group) {
        Resources counted = Resources.NONE.with("count/" + plural + (group.isEmpty() ? "" : "." + group), 1);
        return group.isEmpty() && COUNTED_BY_SHORT_NAME.contains(plural) ? counted.with(plural, 1) : counted;
    }
}
