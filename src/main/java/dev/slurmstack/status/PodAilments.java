package dev.slurmstack.status;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.verify.Kubectl;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says why a pod is not ready. */
final class PodAilments {
    /** Each log is a call to the cluster, and the pods of a pool mostly fail alike. */
    private static final int MOST_LOGS = 6;

    private static final int SHOWN_LINES = 2;
    private static final Pattern FATAL = Pattern.compile("(?i)\\bfatal:");
    private static final Set<String> CRASHES = Set.of("CrashLoopBackOff", "RunContainerError");
    private static final Set<String> ON_ITS_WAY = Set.of("", "PodInitializing", "ContainerCreating");

    private final Kubectl kubectl;
    private int logsRead;

    PodAilments(Kubectl kubectl) {
        this.kubectl = kubectl;
    }

    Optional<Ailment> of(KubeObject pod) {
        JsonNode status = pod.json().path("status");
        if (pod.isReady()
                || pod.metadata().has("deletionTimestamp")
                || status.path("phase").asText().equals("Succeeded")
                || isJobAtWork(pod)) {
            return Optional.empty();
        }
        JsonNode scheduled = pod.condition("PodScheduled");
        if (scheduled.path("status").asText().equals("False")) {
            return Optional.of(described(
                    pod,
                    "It is Pending: "
                            + scheduled
                                    .path("message")
                                    .asText()
                                    .replaceFirst("(?s)\\s*(no new claims to deallocate|preemption:).*", "")));
        }
        // The node controller marks a pod unready, and leaves its containers as the kubelet last told of them.
        if (pod.condition("ContainersReady").path("status").asText().equals("True")
                && !pod.spec().has("readinessGates")) {
            String node = pod.spec().path("nodeName").asText();
            return Optional.of(new Ailment(
                    pod.ref(), "Its Node " + node + " does not answer.", kubectl.shown("", "describe", "node", node)));
        }
        return Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(kind -> status.path(kind).valueStream())
                .filter(container -> !container.path("ready").asBoolean()
                        && container.at("/state/terminated/exitCode").asInt(1) != 0)
                .sorted(Comparator.comparing(container -> !hasFailed(container)))
                .findFirst()
                .map(container -> of(pod, container))
                .or(() -> Optional.of(described(pod, Json.text(status.path("message"), "It has not started yet."))));
    }

    private static boolean isJobAtWork(KubeObject pod) {
        return pod.labels().containsKey("job-name")
                && pod.json().at("/status/phase").asText().equals("Running");
    }

    private static boolean hasFailed(JsonNode container) {
        return container.path("state").has("terminated")
                || !ON_ITS_WAY.contains(container.at("/state/waiting/reason").asText());
    }

    private Ailment of(KubeObject pod, JsonNode container) {
        String name = container.path("name").asText();
        String waiting = container.at("/state/waiting/reason").asText();
        String start = "Its container " + name;
        if (container.path("state").has("terminated") || CRASHES.contains(waiting)) {
            JsonNode end = container.at(
                    container.path("state").has("terminated") ? "/state/terminated" : "/lastState/terminated");
            return logged(
                    pod,
                    name,
                    start
                            + (end.path("reason").asText().equals("OOMKilled")
                                    ? " ran out of memory."
                                    : " exits with status "
                                            + end.path("exitCode").asInt() + "."));
        } else if (container.path("state").has("running")) {
            // supervisord outlives its daemon, so this is also how a daemon that exits at every start looks.
            return logged(pod, name, start + " runs and is not ready.");
        }
        return described(
                pod,
                ON_ITS_WAY.contains(waiting)
                        ? start + " has not started yet."
                        : start + " is in " + waiting + ": "
                                + container.at("/state/waiting/message").asText());
    }

    private Ailment described(KubeObject pod, String cause) {
        return new Ailment(pod.ref(), cause, kubectl.shown(pod.namespace(), "describe", "pod", pod.name()));
    }

    /** A daemon writes to its own container until it has read slurm.conf, and then to the one beside it. */
    private Ailment logged(KubeObject pod, String container, String cause) {
        String source = container;
        List<String> lines = List.of();
        if (logsRead++ < MOST_LOGS) {
            lines = kubectl.log(pod, container);
            List<String> beside = pod.spec().findValuesAsText("name").contains("logfile")
                            && fatal(lines).isEmpty()
                    ? fatal(kubectl.log(pod, "logfile"))
                    : List.of();
            source = beside.isEmpty() ? container : "logfile";
            lines = Stream.of(beside, fatal(lines), lines)
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .orElse(lines);
        }
        String last = String.join(" / ", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
        return new Ailment(
                pod.ref(),
                cause + (last.isEmpty() ? "" : " Its log says: " + last),
                kubectl.shown(pod.namespace(), "logs", pod.name(), "-c", source));
    }

    /** Without their times, so that a line which comes at every start is shown once. */
    private static List<String> fatal(List<String> lines) {
        return lines.stream()
                .filter(FATAL.asPredicate())
                .map(line -> line.replaceFirst("^\\[[^]]*] ", ""))
                .distinct()
                .toList();
    }
}
