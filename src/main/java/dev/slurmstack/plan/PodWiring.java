package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.spec.LoginSpec;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.List;
import java.util.Map;

/**
 * What every stack adds to Slurm's pods. It goes in after the raw values, and adds to their lists: a raw list replaces
 * ours, and would take this away unnoticed. Whatever single value the user has set stays.
 */
record PodWiring(Site site, SlurmShare share) {
    /** Ours in a pod, and the join bundle's on a bare-metal host. */
    static final String FOLDER = "/etc/slurmstack";

    private static final String VOLUME = "slurmstack";
    private static final String CGROUP_ANNOTATION = "slurmstack.dev/cgroup-conf";

    ObjectNode added(ObjectNode given) {
        ObjectNode values = given.deepCopy();
        if (values.path("controller") instanceof ObjectNode controller) {
            addFolder(new PodValues(controller, obj()), "slurmctld");
        }
        for (Pool pool : site.workers()) {
            if (values.path("nodesets").path(pool.name()) instanceof ObjectNode nodeSet) {
                wireWorker(
                        new PodValues(nodeSet, values.path("nodesetDefaults")),
                        SlurmPod.worker(site, pool).image());
            }
        }
        if (values.path("loginsets").path(Names.LOGIN_SET) instanceof ObjectNode login) {
            wireLogin(new PodValues(login, values.path("loginsetDefaults")));
        }
        if (values.path("accounting") instanceof ObjectNode accounting) {
            share.slurmdbdSettings().forEach((key, value) -> addSetting(accounting, key, value));
        }
        ServicePriority.addTo(values);
        return values;
    }

    /** The chart reads the map only where there is no text, so the setting joins whichever of the two counts. */
    private static void addSetting(ObjectNode role, String key, String value) {
        String text = Json.text(role.path("extraConf"));
        JsonNode map = role.path("extraConfMap");
        if (text.isEmpty() && (!map.isEmpty() || map.isTextual())) {
            if (map instanceof ObjectNode given
                    && Json.sorted(given).keySet().stream().noneMatch(key::equalsIgnoreCase)) {
                given.put(key, value);
            }
        } else if (ConfLine.parseAll(text).stream().noneMatch(line -> line.startsWith(key))) {
            role.put("extraConf", (key + "=" + value + "\n" + text).strip());
        }
    }

    private void wireLogin(PodValues login) {
        new LoginService(site).keepSessionsAlive(login);
        if (!share.afterLoginStarts().isEmpty()) {
            login.unlessSet("login.lifecycle", "postStart", hook(String.join("\n", share.afterLoginStarts())));
        }
        JsonNode requested = login.at("login.resources.requests.memory");
        if (!Late.in(login.at("login.resources").toString())) {
            long limit = loginMemory(Quantity.parse(Json.text(requested, "0")).units());
            login.unlessSet("login.resources.limits", Resources.MEMORY, Resources.format(Resources.MEMORY, limit));
        }
    }

    /** Half of the smallest node that it may run on, so that nobody's program there starves the controller. */
    private long loginMemory(long requested) {
        LoginSpec login = site.spec().login();
        long half = site.pools().stream()
                .filter(pool -> site.placementOf(login.pod()).admits(pool.nodes()))
                .mapToLong(pool -> pool.nodes().allocatable().get(Resources.MEMORY) / 2 / Quantity.GI * Quantity.GI)
                .min()
                .orElse(0);
        return Math.max(
                Math.max(half, Quantity.GI),
                requested + login.data().shmSize().map(Quantity::units).orElse(0L));
    }

    private static void wireWorker(PodValues worker, String image) {
        addFolder(worker, "slurmd");
        ContainerBuilder admission =
                Requests.helper("admission", image, Scripts.command(Scripts.class, "await-admission.sh"));
        worker.append(
                "podSpec", "initContainers", admission.withVolumeMounts(mount()).build());
        worker.unlessSet("slurmd.lifecycle", "preStop", hook(Scripts.text(Scripts.class, "stop-worker.sh")));

        long limit = Resources.read(worker.at("slurmd.resources.limits")).get(Resources.MEMORY);
        if (limit > 0 && !worker.at("slurmd.env").findValuesAsText("name").contains("POD_MEMORY")) {
            worker.append(
                    "slurmd", "env", new EnvVar("POD_MEMORY", Long.toString(WorkerSize.memoryForJobsMi(limit)), null));
        }

        // An image of the user's may have an entrypoint of its own, which run-init.sh would pass over.
        if (worker.at("slurmd.image.repository").asText().startsWith("ghcr.io/slinkyproject/")) {
            worker.unlessSet("slurmd", "command", Scripts.command(Scripts.class, "run-init.sh"));
        }
        if (!Json.texts(worker.at("slurmd.command")).equals(Scripts.command(Scripts.class, "run-init.sh"))) {
            worker.unlessSet("slurmd.lifecycle", "postStart", hook(Scripts.text(Scripts.class, "lift-memory-lock.sh")));
        }
    }

    /** Its files come from the pod's own annotations, which the keeper can write to while the pod waits. */
    private static void addFolder(PodValues role, String container) {
        role.unlessSet("metadata.annotations", CGROUP_ANNOTATION, CgroupConf.OF_PODS);
        var files = List.of(
                Map.entry("admitted", "slurmstack.dev/admitted"), Map.entry(CgroupConf.LOCAL_FILE, CGROUP_ANNOTATION));
        role.append(
                "podSpec", "volumes", Extras.annotations(files).withName(VOLUME).build());
        role.append(container, "volumeMounts", mount());
    }

    private static VolumeMount mount() {
        return Extras.at(VOLUME, FOLDER).withReadOnly(true).build();
    }

    /** The kubelet expands nothing in a hook's command. */
    private static ObjectNode hook(String script) {
        return obj("exec", obj("command", arr("sh", "-c", script)));
    }
}
