package dev.slurmstack.policy.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Finds the pods that an object causes, as they are once controllers and admission have added to them. */
final class Workloads {
    private static final Map<String, String> TEMPLATES = Map.of(
            "/Pod",
            "",
            "/ReplicationController",
            "/spec/template",
            "apps/Deployment",
            "/spec/template",
            "apps/StatefulSet",
            "/spec/template",
            "apps/ReplicaSet",
            "/spec/template",
            "apps/DaemonSet",
            "/spec/template",
            "batch/Job",
            "/spec/template",
            "batch/CronJob",
            "/spec/jobTemplate/spec/template",
            Slinky.GROUP + "/NodeSet",
            "/spec/template");

    private static final List<Toleration> OF_EVERY_POD = List.of(
            Toleration.exists("node.kubernetes.io/not-ready", Taint.NO_EXECUTE),
            Toleration.exists("node.kubernetes.io/unreachable", Taint.NO_EXECUTE));
    private static final List<Toleration> OF_DAEMONS = Stream.of(
                    "disk-pressure", "memory-pressure", "pid-pressure", "unschedulable")
            .map(condition -> Toleration.exists("node.kubernetes.io/" + condition, Taint.NO_SCHEDULE))
            .toList();

    private Workloads() {}

    static Optional<Workload> read(Item item, Admission admission, Optional<Pod> stock) {
        KubeObject object = item.object();
        String pointer = TEMPLATES.get(object.group() + "/" + object.kind());
        if (pointer == null) {
            if (object.kind().endsWith("Set") && object.apiVersion().isEmpty()
                    || object.kind().equals("Deployment") && object.group().isEmpty()) {
                throw new BadInput("its apiVersion must be apps/v1");
            }
            if (!OperatorModel.manages(object)
                    && !object.kind().equals("CustomResourceDefinition")
                    && object.spec().findValue("containers") != null) {
                throw new Unseen("it holds a pod template, but what its controller makes of that is not known to us");
            }
            return Optional.empty();
        }
        JsonNode template = object.json().at(pointer);
        JsonNode count = count(object);
        Pod.unknownField(template.isObject() ? template : object.spec())
                .or(() -> Optional.of("replicas").filter(field -> Unknown.in(count)))
                .ifPresent(field -> {
                    throw new Unseen("its " + field + " will be known only after up");
                });
        boolean daemon = object.kind().equals("DaemonSet")
                || Json.text(object.spec().path("scalingMode")).equals("DaemonSet");
        if (!template.at("/spec/schedulingGates").isEmpty()) {
            throw new Unseen("it has scheduling gates, which wait for a controller that is not known to us");
        }
        if (!template.at("/spec/containers").isArray()) {
            throw new BadInput("it has no containers under " + pointer.replace('/', '.') + ".spec");
        }
        Pod pod = Pod.read(admission.admit(object.namespace(), template));
        pod = pod.tolerating(
                added(pod, object.kind().equals("DaemonSet"), admission.extendedResourceToleration() && !daemon));
        return Optional.of(new Workload(
                item,
                daemon ? OptionalInt.empty() : OptionalInt.of(Math.max(0, count.asInt(1))),
                pod,
                admission.priorityOf(pod),
                stock));
    }

    private static JsonNode count(KubeObject object) {
        JsonNode job = object.kind().equals("CronJob") ? object.spec().at("/jobTemplate/spec") : object.spec();
        if (!object.kind().endsWith("Job")) {
            return object.spec().path("replicas");
        }
        if (Json.isTrue(object.spec().path("suspend"))) {
            return Json.number(0);
        }
        return Unknown.in(job.path("parallelism"))
                ? job.path("parallelism")
                : Json.number(Math.min(
                        job.path("parallelism").asInt(1),
                        job.path("completions").asInt(Integer.MAX_VALUE)));
    }

    /** A daemon's controller picks its nodes before admission, so what admission adds does not widen its reach. */
    private static List<Toleration> added(Pod pod, boolean daemonSet, boolean forExtendedResources) {
        List<Toleration> added = new ArrayList<>(OF_EVERY_POD);
        if (daemonSet) {
            added.addAll(OF_DAEMONS);
            if (pod.hostNetwork()) {
                added.add(Toleration.exists("node.kubernetes.io/network-unavailable", Taint.NO_SCHEDULE));
            }
        }
        if (forExtendedResources) {
            pod.containers().stream()
                    .flatMap(container -> container.requests().amounts().keySet().stream())
                    .filter(Resources::isExtended)
                    .forEach(resource -> added.add(Toleration.exists(resource, Taint.NO_SCHEDULE)));
        }
        return added;
    }
}
