package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.StackSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The gate: the Job that ends {@code up} once jobs run. Helm does not wait for the pods of a custom resource. */
final class ReadinessPlan {
    /** Longer than the gate waits, so that its message is what the user sees. */
    private static final Duration TIMEOUT = Duration.ofMinutes(65);

    private ReadinessPlan() {}

    /** @param earlier all that is deployed before the gate, so that any change to it is tried with a job */
    static Bundle of(Site site, Function<Scope, Stream<Declared>> earlier) {
        return new Bundle("Readiness", "readiness", "gate", Bundle.Phase.LAST, scope -> {
            KubeObject job = job(site, digest(site, earlier.apply(scope)) + nodeGroups(site, scope) + history(scope));
            new Rbac(scope, site.namespace(), Names.READINESS_JOB)
                    .declared("account")
                    .mayInNamespace(
                            "gate",
                            Rbac.rule("", "pods", "get list patch delete"),
                            Rbac.rule("", "pods/exec", "get create"),
                            Rbac.rule("", "pods/log", "get"),
                            Rbac.rule("", "events", "list"),
                            Rbac.rule("apps", "deployments", "list"),
                            Rbac.rule("apps", "statefulsets", "list"),
                            Rbac.rule(Slinky.GROUP, "nodesets", "get list patch"),
                            Rbac.rule("", "configmaps", "get", Names.WANTED, Names.LEDGER),
                            Rbac.rule("keda.sh", "scaledobjects", "get"),
                            Rbac.rule("", "services", "get", Names.LOGIN),
                            Rbac.rule("batch", "jobs", "get patch", Names.READINESS_JOB));
            Declared gate = scope.then().with(new Declared.Timeout(TIMEOUT)).object("job", job);
            scope.export(Exports.READINESS, gate.output("metadata annotations " + Names.REPORT));
            scope.export(Exports.SSH_ADDRESS, gate.output("metadata annotations " + Names.SSH_ADDRESS));
        });
    }

    private static KubeObject job(Site site, String digest) {
        Map<String, String> environment = Map.of("NAMESPACE", site.namespace(), "JOB", Names.READINESS_JOB);
        var pod = new ToolPod(Names.READINESS_JOB, ToolPod.NOBODY, environment, Requests.READINESS);
        PodTemplateSpecBuilder template = pod.template(PythonCode.container("gate"), PythonCode.volume());
        // A Job cannot change, so a new digest makes a new one, and it runs again.
        return pod.once(
                site,
                template.editMetadata()
                        .addToAnnotations("slurmstack.dev/values", digest)
                        .endMetadata());
    }

    /** After an `up` that failed before the gate, taking the edit back restores the digest, and not the cluster. */
    private static String history(Scope scope) {
        return scope.all().stream()
                .flatMap(resource -> {
                    if (resource.release()
                            .filter(release -> release.name().equals(Names.SLURM_RELEASE))
                            .isPresent()) {
                        return Stream.of(resource.output("status revision"));
                    }
                    return resource.object().stream()
                            .flatMap(object -> object.kind().equals("Job")
                                    ? Stream.of(resource.output("metadata uid"))
                                    : Stream.of(resource.output("metadata resourceVersion"))
                                            .filter(version -> object.name().equals(Names.WANTED)));
                })
                .map(mark -> " " + mark)
                .collect(joining());
    }

    /** A new group has new machines, on which no job has run. */
    private static String nodeGroups(Site site, Scope scope) {
        return site.workers().stream()
                .flatMap(pool -> Stream.ofNullable(scope.all().exports().get(Exports.NODE_GROUP + pool.name())))
                .map(name -> " " + name)
                .collect(joining());
    }

    /** Not of secrets: a digest in an annotation would let a reader test guesses. */
    private static String digest(Site site, Stream<Declared> earlier) {
        ObjectNode all = obj(
                "pools",
                site.pools().stream().map(pool -> pool.nodes().toJson()).toList());
        earlier.forEach(resource -> {
            resource.object()
                    .filter(object -> !object.kind().equals("Secret"))
                    .ifPresent(object -> all.set(object.id(), object.json()));
            resource.release()
                    .filter(release -> StackSpec.OWN_RELEASES.contains(release.name()))
                    .ifPresent(release -> all.set(
                            release.name(), obj("version", release.chart().version(), "values", release.values())));
        });
        // What the program gave as an output is known later, and so has a digest of its own.

        return Late.namesIn(all.toString()).stream()
                .filter(name -> !name.contains(Declared.OUTPUT))
                .map(name -> " " + Late.of(name, Declarations.DIGEST_OF + name))
                .collect(joining("", Json.digest(Late.shown(all)), ""));
    }
}
