package dev.slurmstack.policy.admit;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The checks of the Pod Security Standards up to 1.35, each from the release that brought it. */
final class SecurityChecks {
    private static final String BIND = "NET_BIND_SERVICE";
    private static final Set<String> DEFAULT_CAPABILITIES = Set.of(
            "AUDIT_WRITE",
            "CHOWN",
            "DAC_OVERRIDE",
            "FOWNER",
            "FSETID",
            "KILL",
            "MKNOD",
            BIND,
            "SETFCAP",
            "SETGID",
            "SETPCAP",
            "SETUID",
            "SYS_CHROOT");
    private static final Set<String> CONFINED = Set.of("RuntimeDefault", "Localhost");
    private static final Set<String> RESTRICTED_VOLUMES = Set.of(
            "configMap",
            "csi",
            "downwardAPI",
            "emptyDir",
            "ephemeral",
            "image",
            "persistentVolumeClaim",
            "projected",
            "secret");
    private static final Map<String, Integer> SELINUX_TYPES_SINCE =
            Map.of("container_t", 0, "container_init_t", 0, "container_kvm_t", 0, "container_engine_t", 31);
    private static final Map<String, Integer> SYSCTLS_SINCE = Map.ofEntries(
            Map.entry("kernel.shm_rmid_forced", 0),
            Map.entry("net.ipv4.ip_local_port_range", 0),
            Map.entry("net.ipv4.tcp_syncookies", 0),
            Map.entry("net.ipv4.ping_group_range", 0),
            Map.entry("net.ipv4.ip_unprivileged_port_start", 0),
            Map.entry("net.ipv4.ip_local_reserved_ports", 27),
            Map.entry("net.ipv4.tcp_keepalive_time", 29),
            Map.entry("net.ipv4.tcp_fin_timeout", 29),
            Map.entry("net.ipv4.tcp_keepalive_intvl", 29),
            Map.entry("net.ipv4.tcp_keepalive_probes", 29),
            Map.entry("net.ipv4.tcp_rmem", 32),
            Map.entry("net.ipv4.tcp_wmem", 32));
    private static final List<String> HANDLERS =
            List.of("/livenessProbe", "/readinessProbe", "/startupProbe", "/lifecycle/postStart", "/lifecycle/preStop");

    private final Pod pod;
    private final SecurityLevel level;
    private final JsonNode ofPod;
    private final boolean mayBeRoot;
    private final boolean linuxRules;
    private final List<String> found = new ArrayList<>();

    SecurityChecks(Pod pod, SecurityLevel level) {
        this.pod = pod;
        this.level = level;
        ofPod = pod.spec().path("securityContext");
        mayBeRoot = since(35) && isFalse(pod.spec().path("hostUsers"));
        linuxRules = !(since(25) && pod.spec().at("/os/name").asText().equals("windows"));
    }

    List<String> forbidden() {
        Stream.of("hostNetwork", "hostPID", "hostIPC")
                .forEach(field -> note(Json.isTrue(pod.spec().path(field)), "the pod has " + field));
        for (JsonNode volume : pod.volumes()) {
            volume.propertyStream()
                    .filter(field -> field.getValue().isObject())
                    .map(Map.Entry::getKey)
                    .forEach(type -> note(
                            level.isRestricted() ? !RESTRICTED_VOLUMES.contains(type) : type.equals("hostPath"),
                            "the volume " + volume.path("name").asText() + " is of the type " + type));
        }
        Json.items(ofPod.path("sysctls")).stream()
                .flatMap(sysctl -> known(sysctl.path("name")))
                .forEach(name -> note(
                        !since(SYSCTLS_SINCE.getOrDefault(name, Integer.MAX_VALUE)), "the pod has the sysctl " + name));
        checkAnnotations();
        checkContext("the pod", ofPod);
        pod.containers().forEach(this::checkContainer);
        return found;
    }

    private void checkAnnotations() {
        Set<String> seccompKeys = Stream.concat(
                        Stream.of("seccomp.security.alpha.kubernetes.io/pod"),
                        pod.containers().stream()
                                .map(container -> "container.seccomp.security.alpha.kubernetes.io/" + container.name()))
                .collect(toSet());
        Json.textMap(pod.annotations()).forEach((key, value) -> {
            boolean confined = value.equals("runtime/default") || value.startsWith("localhost/") || Unknown.in(value);
            note(
                    !confined
                            && (key.startsWith("container.apparmor.security.beta.kubernetes.io/") && !value.isEmpty()
                                    || !since(19) && seccompKeys.contains(key) && !value.equals("docker/default")),
                    "the pod has the annotation " + key + ": " + value);
        });
    }

    /** The fields that a pod and a container both have. */
    private void checkContext(String subject, JsonNode context) {
        note(Json.isTrue(context.at("/windowsOptions/hostProcess")), subject + " is a hostProcess");
        known(context.at("/appArmorProfile/type"))
                .forEach(type -> note(!CONFINED.contains(type), subject + " has the appArmorProfile " + type));
        // The restricted check of seccomp takes the baseline's place, and spares Windows.
        known(context.at("/seccompProfile/type"))
                .filter(type -> since(19) && (linuxRules || !level.isRestricted()))
                .forEach(type -> note(!CONFINED.contains(type), subject + " has the seccompProfile " + type));
        known(context.at("/seLinuxOptions/type"))
                .forEach(type -> note(
                        !since(SELINUX_TYPES_SINCE.getOrDefault(type, Integer.MAX_VALUE)),
                        subject + " has the SELinux type " + type));
        Stream.of("user", "role")
                .forEach(field -> known(context.path("seLinuxOptions").path(field))
                        .forEach(value -> found.add(subject + " has the SELinux " + field + " " + value)));
        if (level.isRestricted() && !mayBeRoot) {
            note(isFalse(context.path("runAsNonRoot")), subject + " has runAsNonRoot: false");
            note(since(23) && context.path("runAsUser").asInt(-1) == 0, subject + " has runAsUser: 0");
        }
    }

    private void checkContainer(Container container) {
        String subject = "the container " + container.name();
        JsonNode context = container.json().path("securityContext");
        checkContext(subject, context);
        note(Json.isTrue(context.path("privileged")), subject + " is privileged");
        boolean strict = level.isRestricted() && since(22);
        List<String> added = Json.items(context.at("/capabilities/add")).stream()
                .flatMap(SecurityChecks::known)
                .filter(capability ->
                        strict ? linuxRules && !capability.equals(BIND) : !DEFAULT_CAPABILITIES.contains(capability))
                .toList();
        note(!added.isEmpty(), subject + " adds the capabilities " + Words.some(added));
        container
                .ports()
                .forEach(port -> note(
                        port.path("hostPort").asInt() != 0,
                        subject + " has the hostPort " + port.path("hostPort").asInt()));
        known(context.path("procMount"))
                .forEach(mount -> note(
                        !mount.equals("Default") && (level.isRestricted() || !mayBeRoot),
                        subject + " has the procMount " + mount));
        if (since(34)) {
            HANDLERS.stream()
                    .flatMap(handler -> Stream.of(handler + "/httpGet/host", handler + "/tcpSocket/host"))
                    .flatMap(pointer -> known(container.json().at(pointer)))
                    .forEach(host -> found.add(subject + " has a probe or a hook with the host " + host));
        }
    }

    List<String> lacking() {
        boolean podKnown = !Unknown.in(ofPod);
        need(
                since(8) && linuxRules,
                "allowPrivilegeEscalation: false",
                context -> isFalse(context.path("allowPrivilegeEscalation")));
        need(
                since(22) && linuxRules,
                "capabilities.drop: [ALL]",
                context -> Json.texts(context.at("/capabilities/drop")).contains("ALL"));
        need(
                podKnown && !mayBeRoot && !ofPod.hasNonNull("runAsNonRoot"),
                "runAsNonRoot: true",
                context -> context.hasNonNull("runAsNonRoot"));
        need(
                podKnown && since(19) && linuxRules && !ofPod.hasNonNull("seccompProfile"),
                "seccompProfile.type: RuntimeDefault",
                context -> context.hasNonNull("seccompProfile"));
        return found;
    }

    private void need(boolean applies, String setting, Predicate<JsonNode> has) {
        List<String> without = pod.containers().stream()
                .filter(container -> !Unknown.in(container.json().path("securityContext"))
                        && !has.test(container.json().path("securityContext")))
                .map(Container::name)
                .toList();
        note(applies && !without.isEmpty(), "the securityContext of " + Words.some(without) + " lacks " + setting);
    }

    private boolean since(int minor) {
        return level.minor() >= minor;
    }

    private void note(boolean breached, String breach) {
        if (breached) {
            found.add(breach);
        }
    }

    private static boolean isFalse(JsonNode flag) {
        return !Json.text(flag).isEmpty() && !Json.isTrue(flag) && !Unknown.in(flag);
    }

    private static Stream<String> known(JsonNode value) {
        return Json.optionalText(value).filter(text -> !Unknown.in(text)).stream();
    }
}
