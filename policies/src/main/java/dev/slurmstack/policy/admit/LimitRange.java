package dev.slurmstack.policy.admit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A LimitRange: the defaults that it gives to containers, and its bounds on containers, pods and claims. */
public record LimitRange(Item item, List<Bounds> bounds) {
    private static final String CONTAINER = "Container";
    private static final String POD = "Pod";
    private static final String CLAIM = "PersistentVolumeClaim";

    /** One entry, with the defaults that the API server derives from its bounds. */
    public record Bounds(
            String type,
            Resources min,
            Resources max,
            Resources limits,
            Resources requests,
            Map<String, Quantity> ratios) {
        static Bounds read(JsonNode json) {
            String type = json.path("type").asText();
            Resources min = Amounts.read(json.path("min"));
            Resources max = Amounts.read(json.path("max"));
            Resources limits = Amounts.read(json.path("default"));
            Resources requests = Amounts.read(json.path("defaultRequest"));
            if (type.equals(CONTAINER)) {
                limits = max.overriddenBy(limits);
                requests = min.overriddenBy(limits).overriddenBy(requests);
            }
            return new Bounds(type, min, max, limits, requests, Amounts.quantities(json.path("maxLimitRequestRatio")));
        }
    }

    public static Map<String, List<LimitRange>> byNamespace(ObjectLookup lookup) {
        return lookup.ofKind("LimitRange").stream()
                .sorted(Comparator.comparing(item -> item.object().name()))
                .map(item -> new LimitRange(item, Json.list(item.object().spec().path("limits"), Bounds::read)))
                .collect(groupingBy(range -> range.item.object().namespace()));
    }

    /** Of several defaults for one resource, the API server takes any one. */
    public static boolean disagree(List<LimitRange> ranges) {
        return Stream.<Function<LimitRange, Resources>>of(LimitRange::defaultLimits, LimitRange::defaultRequests)
                .anyMatch(defaults -> ranges.stream()
                        .flatMap(range -> defaults.apply(range).amounts().entrySet().stream())
                        .collect(groupingBy(Map.Entry::getKey, toSet()))
                        .values()
                        .stream()
                        .anyMatch(given -> given.size() > 1));
    }

    public Resources defaultLimits() {
        return of(CONTAINER).map(Bounds::limits).reduce(Resources.NONE, Resources::overriddenBy);
    }

    public Resources defaultRequests() {
        return of(CONTAINER).map(Bounds::requests).reduce(Resources.NONE, Resources::overriddenBy);
    }

    private Stream<Bounds> of(String type) {
        return bounds.stream().filter(entry -> entry.type.equals(type));
    }

    /** @param pod one that has its defaults */
    public List<String> breaches(Pod pod) {
        return Stream.concat(
                        of(CONTAINER)
                                .flatMap(entry -> pod.containers().stream()
                                        .flatMap(container -> breaches(
                                                entry,
                                                "its container " + container.name(),
                                                container.requests(),
                                                container.limits()))),
                        of(POD).flatMap(entry ->
                                breaches(entry, "the pod as a whole", pod.ownRequests(), pod.ownLimits())))
                .toList();
    }

    /** A claim has only a request, which both bounds apply to. */
    public List<String> breaches(Claim claim) {
        return claim.size().stream()
                .map(size -> Resources.of(Map.of("storage", size)))
                .flatMap(size -> of(CLAIM)
                        .flatMap(entry -> Stream.concat(
                                outside(entry.min, -1, "the claim " + claim.name(), "request", size),
                                outside(entry.max, 1, "the claim " + claim.name(), "request", size))))
                .toList();
    }

    private static Stream<String> breaches(Bounds entry, String subject, Resources requests, Resources limits) {
        return Stream.of(
                        lacking(entry.min, requests)
                                .map(name -> subject + " has no request of " + name + ", which the minimum calls for"),
                        lacking(entry.max, limits)
                                .map(name -> subject + " has no limit of " + name + ", which the maximum calls for"),
                        outside(entry.min, -1, subject, "request", requests),
                        outside(entry.min, -1, subject, "limit", limits),
                        outside(entry.max, 1, subject, "request", requests),
                        outside(entry.max, 1, subject, "limit", limits),
                        entry.ratios.entrySet().stream()
                                .filter(ratio -> exceeds(
                                        limits.get(ratio.getKey()), requests.get(ratio.getKey()), ratio.getValue()))
                                .map(ratio ->
                                        subject + " needs a request of " + ratio.getKey() + " and a limit of at most "
                                                + ratio.getValue() + " times that (maxLimitRequestRatio)"))
                .flatMap(Function.identity());
    }

    /** In floating point, as the API server does it. */
    private static boolean exceeds(long limit, long request, Quantity ratio) {
        return limit == 0 || request == 0 || (double) limit / request * 1000 > ratio.millis();
    }

    private static Stream<String> lacking(Resources bound, Resources given) {
        return bound.amounts().keySet().stream().filter(name -> !given.amounts().containsKey(name));
    }

    /** @param side 1 for a maximum, and -1 for a minimum */
    private static Stream<String> outside(Resources bound, int side, String subject, String what, Resources given) {
        return bound.amounts().keySet().stream()
                .filter(name ->
                        given.amounts().containsKey(name) && Long.signum(given.get(name) - bound.get(name)) == side)
                .map(name -> subject + " has a " + what + " of " + Resources.format(name, given.get(name)) + " " + name
                        + (side > 0 ? ", above the maximum of " : ", below the minimum of ")
                        + Resources.format(name, bound.get(name)));
    }

    /** Why the API server would refuse the LimitRange itself. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>();
        Json.items(item.object().spec().path("limits"))
                .forEach(
                        entry -> entry.valueStream().flatMap(Amounts::malformed).forEach(faults::add));
        NameForm.repeated(bounds.stream().map(Bounds::type))
                .forEach(type -> faults.add("It has two entries of the type " + type + "."));
        for (Bounds entry : bounds) {
            if (!Set.of(CONTAINER, POD, CLAIM).contains(entry.type)
                    && !entry.type.contains("/")
                    && !Unknown.in(entry.type)) {
                faults.add("It has the type \"" + entry.type + "\". "
                        + Suggest.sentence(entry.type, List.of(CONTAINER, POD, CLAIM)));
            } else if (entry.type.equals(POD)
                    && !entry.limits.plus(entry.requests).amounts().isEmpty()) {
                faults.add("It has defaults for the type Pod, which only the type Container takes.");
            }
            List<Resources> rising = List.of(entry.min, entry.requests, entry.limits, entry.max);
            rising.stream()
                    .flatMap(amounts -> amounts.amounts().keySet().stream())
                    .distinct()
                    .forEach(name -> {
                        List<Long> given = rising.stream()
                                .filter(amounts -> amounts.amounts().containsKey(name))
                                .map(amounts -> amounts.get(name))
                                .toList();
                        if (!given.equals(given.stream().sorted().toList())) {
                            faults.add("Its min, defaultRequest, default and max of " + name
                                    + " do not rise in that order.");
                        }
                    });
            entry.ratios.forEach((name, ratio) -> {
                boolean bounded = entry.min.get(name) > 0 && entry.max.get(name) > 0;
                if (ratio.millis() < 1000
                        || bounded && ratio.millis() / 1000.0 > (double) entry.max.get(name) / entry.min.get(name)) {
                    faults.add("Its maxLimitRequestRatio of " + name
                            + " is not between 1 and its max divided by its min.");
                }
            });
        }
        return faults;
    }
}
