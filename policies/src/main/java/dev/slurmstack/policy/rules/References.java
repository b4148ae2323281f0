package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.RoleRights;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Controllers;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.Reference;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A pod whose ConfigMap, Secret or claim is missing never starts. */
final class References implements Rule {
    @Override
    public About about() {
        return new About(
                "references",
                Level.MANDATORY,
                "Each ConfigMap, Secret, claim and key that a pod needs exists. If the input holds only part of a namespace, a missing one is listed as not checked, unless its name looks like a misspelling of one that exists.",
                "Correct the name, create the object, or mark the reference as optional.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        Set<String> madeLater = madeLater(model);
        var controllers = new Controllers(lookup);
        Map<String, List<String>> names = new HashMap<>();
        for (Workload workload : model.workloads()) {
            String namespace = workload.namespace();
            workload.item().madeFrom().ifPresent(resource -> checkOwners(workload, resource, lookup, verdicts));
            for (Reference reference : needs(workload)) {
                Optional<Item> found = lookup.find(namespace, reference.kind(), reference.name());
                if (found.isPresent()) {
                    missingKeys(reference, found.get())
                            .forEach(key -> verdicts.fails(
                                    workload.item(),
                                    "Its pod needs the key " + key + " of " + reference.ref()
                                            + ", which has no such key."));
                } else if (!madeLater.contains(namespace + "/" + reference.ref())
                        && !reference.name().equals("kube-root-ca.crt")
                        && !isTemplated(workload, reference)) {
                    Optional<String> meant = nearMiss(
                            reference.name(),
                            names.computeIfAbsent(
                                    namespace + "/" + reference.kind(),
                                    key -> lookup.ofKind(reference.kind()).stream()
                                            .map(Item::object)
                                            .filter(object -> object.namespace().equals(namespace))
                                            .map(KubeObject::name)
                                            .limit(500)
                                            .toList()));
                    boolean ofItsController = controllers.mayMake(workload.origin(), reference.kind());
                    boolean certain = !Unknown.in(reference.name())
                            && !ofItsController
                            && (meant.isPresent()
                                    || lookup.seesAllOf(namespace) && !mayCreate(lookup, namespace, reference.kind()));
                    if (certain) {
                        verdicts.fails(
                                workload.item(),
                                "Its pod needs " + reference.ref() + ", which nothing provides in the namespace "
                                        + namespace + "."
                                        + meant.map(name -> " Did you mean " + name + "?")
                                                .orElse(""));
                    } else {
                        verdicts.notChecked(
                                workload.ref(),
                                Unknown.in(reference.name())
                                        ? "the name of a " + reference.kind()
                                                + " that it needs will be known only after up"
                                        : "it needs " + reference.ref()
                                                + (ofItsController
                                                        ? ", which a controller of its chart may create"
                                                        : ", and we do not see all of the namespace " + namespace));
                    }
                }
            }
        }
    }

    private static List<Reference> needs(Workload workload) {
        return !workload.causesPods()
                ? List.of()
                : Stream.concat(
                                Reference.of(workload.pod()).stream(),
                                workload.item().madeFrom().stream().flatMap(Reference::ofOperator))
                        .toList();
    }

    /** A resource that comes with no other of that kind may be meant for one that exists. */
    private static void checkOwners(Workload workload, KubeObject resource, ObjectLookup lookup, Verdicts verdicts) {
        Map.of("controllerRef", "Controller", "accountingRef", "Accounting").forEach((field, kind) -> {
            List<String> names = lookup.ofKind(kind).stream()
                    .map(Item::object)
                    .filter(other -> other.namespace().equals(resource.namespace()))
                    .map(KubeObject::name)
                    .toList();
            Json.optionalText(resource.spec().path(field).path("name"))
                    .filter(name -> !names.contains(name))
                    .ifPresent(name -> {
                        if (names.isEmpty() || Unknown.in(name)) {
                            verdicts.notChecked(
                                    resource.ref(), "its " + field + " names a " + kind + " that we do not see");
                        } else {
                            verdicts.fails(
                                    new Item(resource, workload.origin()),
                                    "Its " + field + " names " + kind + "/" + name + ", which nothing provides. "
                                            + Suggest.sentence(name, names));
                        }
                    });
        });
    }

    private static boolean isTemplated(Workload workload, Reference reference) {
        return workload.claimTemplates().stream()
                .anyMatch(template -> workload.pod()
                        .volume(template.at("/metadata/name").asText())
                        .filter(volume -> volume.at("/persistentVolumeClaim/claimName")
                                .asText()
                                .equals(reference.name()))
                        .isPresent());
    }

    /** A forgotten release prefix, or one wrong letter. Names that differ in a number are other things. */
    private static Optional<String> nearMiss(String name, List<String> candidates) {
        return candidates.stream()
                .filter(candidate ->
                        candidate.endsWith("-" + name) || name.endsWith("-" + candidate) && candidate.contains("-"))
                .findFirst()
                .or(() -> Suggest.nearest(name, candidates)
                        .filter(near -> name.length() > 7
                                && Suggest.isSlip(name, near)
                                && !near.replaceAll("[0-9]", "").equals(name.replaceAll("[0-9]", ""))));
    }

    private static Stream<String> missingKeys(Reference reference, Item holder) {
        JsonNode json = holder.object().json();
        List<JsonNode> data = Stream.of("data", "stringData", "binaryData")
                .map(json::path)
                .filter(keys -> !keys.isMissingNode())
                .toList();
        // One with no data at all is there to be filled by a controller.
        return reference.keys().stream()
                .filter(key -> holder.origin().source() != Origin.Source.DECLARED
                        && !data.isEmpty()
                        && !Unknown.in(key)
                        && data.stream().noneMatch(keys -> keys.isTextual() || keys.has(key)));
    }

    /** What controllers make from the objects that are here. */
    private static Set<String> madeLater(ClusterModel model) {
        Set<String> ids = new HashSet<>();
        for (Item item : model.items()) {
            KubeObject object = item.object();
            switch (object.kind()) {
                case "Certificate" ->
                    ids.add(object.namespace() + "/Secret/"
                            + object.spec().path("secretName").asText());
                case "ExternalSecret", "SealedSecret" ->
                    ids.add(object.namespace() + "/Secret/"
                            + Json.text(object.spec().at("/target/name"), object.name()));
                case "SecretProviderClass" ->
                    object.spec()
                            .findValuesAsText("secretName")
                            .forEach(name -> ids.add(object.namespace() + "/Secret/" + name));
                default ->
                    Json.items(object.spec().path("volumeClaimTemplates"))
                            .forEach(template -> IntStream.range(
                                            0,
                                            Math.min(
                                                    object.spec()
                                                            .path("replicas")
                                                            .asInt(1),
                                                    10_000))
                                    .forEach(ordinal -> ids.add(object.namespace() + "/PersistentVolumeClaim/"
                                            + template.at("/metadata/name").asText() + "-" + object.name() + "-"
                                            + ordinal)));
            }
        }
        return ids;
    }

    /** As a chart's hook does, that makes a certificate. */
    private static boolean mayCreate(ObjectLookup lookup, String namespace, String kind) {
        return lookup.ofKind("Role").stream()
                .map(Item::object)
                .filter(role -> role.namespace().equals(namespace))
                .anyMatch(role -> new RoleRights(role).creates(kind));
    }
}
