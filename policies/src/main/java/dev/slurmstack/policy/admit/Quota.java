package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Requirement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A ResourceQuota. Amounts go by the quota's names, such as {@code limits.cpu}, with CPU in thousandths.
 *
 * @param used what a cluster has reported as taken
 * @param scopes each with the scope's name as its key
 */
public record Quota(Item item, Resources hard, Resources used, List<Requirement> scopes) {
    private static final Set<String> CPU = Set.of("cpu", "requests.cpu", "limits.cpu");
    private static final Set<String> OF_EVERY_CONTAINER =
            Set.of("cpu", "requests.cpu", "limits.cpu", "memory", "requests.memory", "limits.memory");
    private static final Pattern STANDARD = Pattern.compile(
            "((requests|limits)\\.)?(cpu|memory|ephemeral-storage)|(requests\\.)?(storage|hugepages-.*)|pods|secrets|configmaps"
                    + "|services(\\.nodeports|\\.loadbalancers)?|replicationcontrollers|resourcequotas|persistentvolumeclaims|.*/.*");
    private static final List<String> SCOPES = List.of(
            "Terminating",
            "NotTerminating",
            "BestEffort",
            "NotBestEffort",
            "PriorityClass",
            "CrossNamespacePodAffinity",
            "VolumeAttributesClass");

    public static Quota read(Item item) {
        KubeObject object = item.object();
        return new Quota(
                item, amounts(object.spec().path("hard")), amounts(object.json().at("/status/used")), scopesOf(object));
    }

    private static List<Requirement> scopesOf(KubeObject object) {
        return Stream.concat(
                        Json.texts(object.spec().path("scopes")).stream()
                                .map(scope -> new Requirement(scope, "Exists", List.of())),
                        Json.items(object.spec().at("/scopeSelector/matchExpressions")).stream()
                                .map(scope -> new Requirement(
                                        scope.path("scopeName").asText(),
                                        scope.path("operator").asText(),
                                        Json.texts(scope.path("values")))))
                .toList();
    }

    private static Resources amounts(JsonNode json) {
        SortedMap<String, Long> amounts = new TreeMap<>();
        Amounts.quantities(json)
                .forEach((name, quantity) ->
                        amounts.put(name, CPU.contains(name) ? quantity.millis() : quantity.units()));
        return new Resources(amounts);
    }

    /** Why the API server would refuse the quota itself. */
    static List<String> faults(KubeObject object) {
        JsonNode hard = object.spec().path("hard");
        return Stream.of(
                        Amounts.malformed(hard),
                        hard.propertyStream()
                                .map(Map.Entry::getKey)
                                .filter(name -> !STANDARD.matcher(name).matches())
                                .map(name -> "It counts " + name + ", which is no name that a quota takes."),
                        scopesOf(object).stream()
                                .map(Requirement::key)
                                .filter(scope -> !SCOPES.contains(scope) && !Unknown.in(scope))
                                .map(scope -> "It has the scope " + scope + ". " + Suggest.sentence(scope, SCOPES)))
                .flatMap(Function.identity())
                .toList();
    }

    public static String format(String name, long amount) {
        if (CPU.contains(name)) {
            return Resources.format(Resources.CPU, amount);
        }
        boolean bytes = name.endsWith("memory") || name.endsWith("storage") || name.contains("hugepages-");
        return bytes ? Resources.format(Resources.MEMORY, amount) : Long.toString(amount);
    }

    public boolean covers(Pod pod) {
        JsonNode spec = pod.spec();
        return scopes.stream().allMatch(scope -> switch (scope.key()) {
            case "Terminating" -> spec.hasNonNull("activeDeadlineSeconds");
            case "NotTerminating" -> !spec.hasNonNull("activeDeadlineSeconds");
            case "BestEffort" -> isBestEffort(pod);
            case "NotBestEffort" -> !isBestEffort(pod);
            case "PriorityClass" -> matches(scope, spec.path("priorityClassName"));
            case "CrossNamespacePodAffinity" ->
                spec.path("affinity").findValues("namespaceSelector").stream().anyMatch(JsonNode::isObject)
                        || spec.path("affinity").findValues("namespaces").stream()
                                .anyMatch(names -> !names.isEmpty());
            default -> false;
        });
    }

    public boolean covers(Claim claim) {
        return scopes.stream()
                .allMatch(scope -> scope.key().equals("VolumeAttributesClass")
                        && matches(scope, claim.spec().path("volumeAttributesClassName")));
    }

    private static boolean matches(Requirement scope, JsonNode name) {
        return !Unknown.in(name)
                && scope.matches(Json.optionalText(name)
                        .map(value -> Map.of(scope.key(), value))
                        .orElse(Map.of()));
    }

    private static boolean isBestEffort(Pod pod) {
        Resources asked = pod.ownRequests().plus(pod.ownLimits());
        return asked.get(Resources.CPU) == 0 && asked.get(Resources.MEMORY) == 0;
    }

    /** What the quota counts and some container leaves open. A pod with resources of its own is spared. */
    public List<String> unstated(Pod pod) {
        if (!covers(pod)
                || !Resources.requestedBy(pod.spec().path("resources"))
                        .amounts()
                        .isEmpty()) {
            return List.of();
        }
        List<String> unstated = new ArrayList<>();
        for (Container container : pod.containers()) {
            Set<String> stated =
                    Usage.of(container.requests(), container.limits()).amounts().keySet();
            List<String> missing = hard.amounts().keySet().stream()
                    .filter(name -> OF_EVERY_CONTAINER.contains(name) && !stated.contains(name))
                    .map(name -> name.contains(".") ? name : "requests." + name)
                    .distinct()
                    .toList();
            if (!missing.isEmpty()) {
                unstated.add("its " + (container.phase() == Container.Phase.MAIN ? "" : "init ") + "container "
                        + container.name() + " sets no " + Words.some(missing));
            }
        }
        return unstated;
    }

    /** The first name by which the demand does not fit beside what is taken. */
    public Optional<String> exceeded(Resources taken, Resources demand) {
        return demand.amounts().keySet().stream()
                .filter(name -> demand.get(name) > 0
                        && hard.amounts().containsKey(name)
                        && taken.get(name) + demand.get(name) > hard.get(name))
                .findFirst();
    }
}
