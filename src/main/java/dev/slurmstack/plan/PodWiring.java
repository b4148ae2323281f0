package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Resources;

/**
 * What every stack adds to Slurm's pods. It goes in after the raw values, and adds to their lists: a raw list replaces
 * ours, and would take this away unnoticed. Whatever single value the user has set stays.
 */
record PodWiring(Site site) {
    /** Ours in a pod, and the join bundle's on a bare-metal host. */
    static final String FOLDER = "/etc/slurmstack";

    private static final String VOLUME = "slurmstack";
    private static final String CGROUP_ANNOTATION = "slurmstack.dev/cgroup-conf";

    ObjectNode added(ObjectNode given) {
        ObjectNode values = given.deepCopy();
        if (values.path("controller") instanceof ObjectNode controller) {
            addFolder(new Target(controller, obj()), "slurmctld");
        }
        for (Pool pool : site.workers()) {
            if (values.path("nodesets").path(pool.name()) instanceof ObjectNode nodeSet) {
                wireWorker(
                        new Target(nodeSet, values.path("nodesetDefaults")),
                        Images.of(site, Role.Kind.WORKER, pool.spec().pod()));
            }
        }
        if (site.spec().accounting().isPresent()
                && values.path("loginsets").path(Names.LOGIN_SET) instanceof ObjectNode login) {
            new Target(login, values.path("loginsetDefaults"))
                    .unlessSet("login.lifecycle", "postStart", hook("enrol-at-login.sh"));
        }
        return values;
    }

    private static void wireWorker(Target worker, String image) {
        addFolder(worker, "slurmd");
        worker.append(
                "podSpec",
                "initContainers",
                obj(
                        "name", "admission",
                        "image", image,
                        "command", Scripts.command("await-admission.sh"),
                        "resources", Requests.HELPER.asRequests(),
                        "volumeMounts", arr(mount())));
        worker.unlessSet("slurmd.lifecycle", "preStop", hook("stop-worker.sh"));

        long limit = Resources.read(worker.at("slurmd.resources.limits")).get(Resources.MEMORY);
        if (limit > 0 && !worker.at("slurmd.env").findValuesAsText("name").contains("POD_MEMORY")) {
            worker.append(
                    "slurmd",
                    "env",
                    obj("name", "POD_MEMORY", "value", Long.toString(WorkerSize.memoryForJobsMi(limit))));
        }

        // An image of the user's may have an entrypoint of its own, which run-init.sh would pass over.
        if (worker.at("slurmd.image.repository").asText().startsWith("ghcr.io/slinkyproject/")) {
            worker.unlessSet("slurmd", "command", Scripts.command("run-init.sh"));
        }
        if (!Json.texts(worker.at("slurmd.command")).equals(Scripts.command("run-init.sh"))) {
            worker.unlessSet("slurmd.lifecycle", "postStart", hook("lift-memory-lock.sh"));
        }
    }

    /** Its files come from the pod's own annotations, which the keeper can write to while the pod waits. */
    private static void addFolder(Target role, String container) {
        role.unlessSet("metadata.annotations", CGROUP_ANNOTATION, CgroupConf.OF_PODS);
        role.append(
                "podSpec",
                "volumes",
                obj(
                        "name",
                        VOLUME,
                        "downwardAPI",
                        obj(
                                "items",
                                arr(
                                        file("admitted", "slurmstack.dev/admitted"),
                                        file(CgroupConf.LOCAL_FILE, CGROUP_ANNOTATION)))));
        role.append(container, "volumeMounts", mount());
    }

    private static ObjectNode file(String name, String annotation) {
        return obj("path", name, "fieldRef", obj("fieldPath", "metadata.annotations['" + annotation + "']"));
    }

    private static ObjectNode mount() {
        return obj("name", VOLUME, "mountPath", FOLDER, "readOnly", true);
    }

    /** The kubelet expands nothing in a hook's command. */
    private static ObjectNode hook(String script) {
        return obj("exec", obj("command", arr("sh", "-c", Scripts.text(script))));
    }

    /** One role's values, which are changed in place, over the defaults that the chart merges under them. */
    private record Target(ObjectNode values, JsonNode defaults) {
        JsonNode at(String path) {
            return Json.at(values, path).isMissingNode() ? Json.at(defaults, path) : Json.at(values, path);
        }

        void append(String path, String key, ObjectNode item) {
            put(path, key, arr().addAll(Json.items(at(path + "." + key))).add(item));
        }

        void unlessSet(String path, String key, Object value) {
            if (!Json.at(values, path).has(key) && !Json.at(defaults, path).has(key)) {
                put(path, key, value);
            }
        }

        private void put(String path, String key, Object value) {
            values.setAll(Json.merge(values, Json.nest(path, obj(key, value))));
        }
    }
}
