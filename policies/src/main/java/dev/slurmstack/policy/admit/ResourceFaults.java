package dev.slurmstack.policy.admit;

import static dev.slurmstack.data.Json.arr;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The requests and limits that the API server refuses. */
final class ResourceFaults {
    private static final String HUGE_PAGES = "hugepages-";
    private static final Set<String> COMPUTE = Set.of(Resources.CPU, Resources.MEMORY);
    private static final Set<String> STANDARD = Set.of(Resources.CPU, Resources.MEMORY, Resources.DISK);

    private ResourceFaults() {}

    static List<String> of(Pod pod) {
        List<String> faults = new ArrayList<>();
        for (Container container : pod.containers()) {
            check(
                    "Its container " + container.name(),
                    container.json().path("resources"),
                    container.requests(),
                    container.limits(),
                    faults);
        }
        if (!pod.spec().path("resources").isEmpty()) {
            checkWhole(pod, faults);
        }
        return faults.stream().map(fault -> fault + pod.defaultsGiven()).toList();
    }

    private static void check(
            String subject, JsonNode written, Resources requests, Resources limits, List<String> faults) {
        requests.amounts().forEach((name, amount) -> {
            boolean limited = limits.amounts().containsKey(name);
            boolean exact = Resources.isExtended(name) || name.startsWith(HUGE_PAGES);
            if (limited && amount > limits.get(name)) {
                faults.add(subject + " requests more " + name + " than its limit.");
            } else if (exact && (!limited || amount != limits.get(name))) {
                faults.add(subject + " needs a limit of " + name + " that equals its request.");
            }
            if (!STANDARD.contains(name)) {
                fault(name, written, requests)
                        .ifPresent(fault -> faults.add(subject + " asks for " + name + ", " + fault));
            }
        });
    }

    private static Optional<String> fault(String name, JsonNode written, Resources requests) {
        if (Labels.fault(name, "").isPresent()
                || name.startsWith("requests.")
                || !name.contains("/") && !name.startsWith(HUGE_PAGES)) {
            return Optional.of("which is no resource's name. "
                    + Suggest.nearest(name, STANDARD)
                            .map(meant -> "Did you mean " + meant + "?")
                            .orElse("A device has a prefix, as in nvidia.com/gpu."));
        } else if (name.startsWith(HUGE_PAGES)) {
            long page = Amounts.of(arr(name.substring(HUGE_PAGES.length())).get(0))
                    .map(Quantity::units)
                    .orElse(0L);
            if (page == 0 || requests.get(name) % page != 0) {
                return Optional.of("in an amount that is no whole number of such pages.");
            }
            return Optional.of("which needs a request or a limit of cpu or memory beside it.")
                    .filter(fault -> COMPUTE.stream().noneMatch(requests.amounts()::containsKey));
        }
        return Stream.of("requests", "limits")
                .flatMap(field -> Amounts.of(written.path(field).path(name)).stream())
                .filter(quantity -> Resources.isExtended(name) && quantity.millis() % 1000 != 0)
                .findFirst()
                .map(quantity -> "which comes only in whole numbers, not as " + quantity + ".");
    }

    /** The resources that a pod sets for all of its containers. */
    private static void checkWhole(Pod pod, List<String> faults) {
        JsonNode own = pod.spec().path("resources");
        Resources limits = Resources.read(own.path("limits"));
        Resources named = Resources.requestedBy(own);
        Resources ofContainers = pod.total(Container::requests);
        Resources requests = pod.ownRequests();
        for (String name : named.amounts().keySet()) {
            if (!COMPUTE.contains(name) && !name.startsWith(HUGE_PAGES)) {
                faults.add("Its pod sets " + name + " for itself, which only a container can.");
            } else if (ofContainers.get(name) > requests.get(name)) {
                faults.add("Its containers request more " + name + " than the pod does for all of them.");
            } else if (limits.amounts().containsKey(name) && requests.get(name) > limits.get(name)) {
                faults.add("Its pod requests more " + name + " than its limit.");
            } else if (limits.amounts().containsKey(name)) {
                pod.containers().stream()
                        .filter(container -> container.phase() == Container.Phase.MAIN
                                && container.limits().get(name) > limits.get(name))
                        .forEach(container -> faults.add("Its container " + container.name() + " has a higher limit of "
                                + name + " than the pod."));
            }
        }
    }
}
