package dev.slurmstack.policy.read;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The pods that Slinky's operator starts from, before the user's spec is merged in. Probes and scripts are left out. */
final class SlinkyPods {
    private static final String ETC = "slurm-etc";
    private static final String LOG = "slurm-logfile";
    private static final ObjectNode NOT_ROOT = obj("runAsNonRoot", true);
    private static final ObjectNode ETC_MOUNT = readOnly(ETC, "/etc/slurm");
    private static final ObjectNode LOG_MOUNT = mount(LOG, "/var/log/slurm");
    private static final ObjectNode SSHD_MOUNT = file("ssh-config", "/etc/ssh/", "sshd_config");
    private static final ObjectNode SSSD_MOUNT = file("sssd-conf", "/etc/sssd/", "sssd.conf");

    private final KubeObject resource;
    private final JsonNode spec;
    private final JsonNode slurmKey;

    /** @param slurmKey the reference of the cluster's Controller to its key */
    SlinkyPods(KubeObject resource, JsonNode slurmKey) {
        this.resource = resource;
        this.spec = resource.spec();
        this.slurmKey = slurmKey;
    }

    ObjectNode controller() {
        List<ObjectNode> sources = new ArrayList<>(
                List.of(configMap(resource.name() + "-config"), secret(slurmKey), secret(spec.path("jwtKeyRef"))));
        Stream.of(
                        "configFileRefs",
                        "prologScriptRefs",
                        "epilogScriptRefs",
                        "prologSlurmctldScriptRefs",
                        "epilogSlurmctldScriptRefs")
                .flatMap(field -> Json.items(spec.path(field)).stream())
                .map(ref -> ref.path("name").asText())
                .sorted()
                .forEach(name -> sources.add(configMap(name)));
        ObjectNode reconfigure = container(
                "reconfigure",
                "reconfigure",
                obj(
                        "restartPolicy",
                        "Always",
                        "volumeMounts",
                        arr(ETC_MOUNT, readOnly("slurm-authsocket", "/run/slurmctld"))));
        return obj(
                "containers",
                arr(daemon(
                        "slurmctld",
                        Slinky.CONTROLLER_PORT,
                        arr(
                                ETC_MOUNT,
                                mount("run", "/run"),
                                mount("statesave", "/var/spool/slurmctld/" + SlinkyConf.clusterName(resource)),
                                mount("slurm-authsocket", "/run/slurmctld"),
                                LOG_MOUNT))),
                "securityContext",
                NOT_ROOT,
                "initContainers",
                arr(Json.when(Json.isTrue(spec.path("inplaceReconfigure")), reconfigure), logfile()),
                "volumes",
                arr(
                        projected(ETC, sources),
                        inMemory(LOG),
                        inMemory("run"),
                        obj("name", "slurm-authsocket", "emptyDir", obj())));
    }

    ObjectNode restApi() {
        return obj(
                "securityContext",
                NOT_ROOT,
                "containers",
                arr(daemon("slurmrestd", 6820, arr(ETC_MOUNT))),
                "volumes",
                arr(projected(ETC, List.of(configMap(controllerName() + "-config"), secret(slurmKey)))));
    }

    ObjectNode accounting() {
        ObjectNode conf = secret(obj("name", resource.name() + "-accounting"));
        return obj(
                "securityContext",
                NOT_ROOT,
                "containers",
                arr(daemon("slurmdbd", 6819, arr(ETC_MOUNT, mount("run", "/run")))),
                "volumes",
                arr(projected(ETC, List.of(conf, secret(slurmKey), secret(spec.path("jwtKeyRef")))), inMemory("run")));
    }

    ObjectNode login() {
        ArrayNode mounts = arr(
                ETC_MOUNT,
                mount("sackd-dir", "/run/slurm"),
                SSHD_MOUNT,
                SSSD_MOUNT,
                file("ssh-config", "/root/.ssh/", "authorized_keys"));
        Stream.of("rsa", "ed25519", "ecdsa")
                .flatMap(type -> Stream.of("ssh_host_" + type + "_key", "ssh_host_" + type + "_key.pub"))
                .forEach(key -> mounts.add(file("ssh-host-keys", "/etc/ssh/", key)));
        int port = Json.items(spec.at("/login/ports")).stream()
                .filter(given -> given.path("name").asText().equals("login"))
                .mapToInt(given -> given.path("containerPort").asInt())
                .findFirst()
                .orElse(22);
        return obj(
                "containers", arr(daemon("login", port, mounts)),
                "initContainers",
                        arr(container(
                                "initconf",
                                "initconf",
                                obj(
                                        "volumeMounts",
                                        arr(mount(ETC, "/mnt/etc/slurm"), readOnly("slurm-config", "/mnt/slurm"))))),
                "volumes",
                        arr(
                                inMemory(ETC),
                                inMemory("sackd-dir"),
                                projected("slurm-config", List.of(secret(slurmKey))),
                                projected(
                                        "ssh-host-keys",
                                        List.of(secret(obj("name", resource.name() + "-ssh-host-keys")))),
                                sshConfig(),
                                projected("sssd-conf", List.of(secret(spec.path("sssdConfRef"))))));
    }

    ObjectNode worker() {
        boolean ssh = Json.isTrue(spec.at("/ssh/enabled"));
        String server = controllerName() + "-controller." + resource.namespace() + ":" + Slinky.CONTROLLER_PORT;
        ObjectNode slurmd = container(
                "slurmd",
                "slurmd",
                obj(
                        "args",
                        arr("-Z", "--conf-server", server, "--conf", "'" + SlinkyConf.workerSettings(resource) + "'"),
                        "securityContext",
                        obj(
                                "privileged",
                                true,
                                "capabilities",
                                obj("add", arr("BPF", "NET_ADMIN", "SYS_ADMIN", "SYS_NICE"))),
                        "ports",
                        arr(port("slurmd", 6818), Json.when(ssh, port("ssh", 22))),
                        "volumeMounts",
                        arr(ETC_MOUNT, LOG_MOUNT, Json.when(ssh, SSHD_MOUNT), Json.when(ssh, SSSD_MOUNT))));
        return obj(
                "containers", arr(slurmd),
                "initContainers", arr(logfile()),
                "subdomain", "slurm-workers-" + controllerName(),
                "tolerations",
                        arr(new Toleration(
                                "nodeset.slinky.slurm.net/worker",
                                Toleration.EQUAL,
                                "",
                                Taint.NO_EXECUTE,
                                Optional.empty())),
                "volumes",
                        arr(
                                projected(ETC, List.of(secret(slurmKey))),
                                inMemory(LOG),
                                Json.when(ssh, sshConfig()),
                                Json.when(ssh, projected("sssd-conf", List.of(secret(spec.at("/ssh/sssdConfRef")))))));
    }

    private String controllerName() {
        return spec.at("/controllerRef/name").asText();
    }

    private ObjectNode daemon(String name, int port, ArrayNode mounts) {
        return container(name, name, obj("ports", arr(port(name, port)), "volumeMounts", mounts));
    }

    private ObjectNode logfile() {
        return container("logfile", "logfile", obj("restartPolicy", "Always", "volumeMounts", arr(LOG_MOUNT)));
    }

    private ObjectNode container(String name, String field, ObjectNode base) {
        if (spec.path(field).isTextual()) {
            throw new Unseen("its " + field + " will be known only after up");
        }
        return StrategicMerge.merge(Json.merge(obj("name", name), base), spec.path(field));
    }

    private ObjectNode sshConfig() {
        return projected("ssh-config", List.of(configMap(resource.name() + "-ssh-config")));
    }

    private static ObjectNode port(String name, int number) {
        return obj("name", name, "containerPort", number, "protocol", "TCP");
    }

    private static ObjectNode mount(String volume, String path) {
        return obj("name", volume, "mountPath", path);
    }

    private static ObjectNode readOnly(String volume, String path) {
        return mount(volume, path).put("readOnly", true);
    }

    private static ObjectNode file(String volume, String folder, String name) {
        return readOnly(volume, folder + name).put("subPath", name);
    }

    private static ObjectNode inMemory(String name) {
        return obj("name", name, "emptyDir", obj("medium", "Memory"));
    }

    private static ObjectNode projected(String name, List<ObjectNode> sources) {
        return obj("name", name, "projected", obj("sources", sources));
    }

    private static ObjectNode configMap(String name) {
        return obj("configMap", obj("name", name));
    }

    private static ObjectNode secret(JsonNode ref) {
        return obj("secret", obj("name", ref.path("name")));
    }
}
