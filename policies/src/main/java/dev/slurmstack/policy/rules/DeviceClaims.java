package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.admit.Grants;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A pod whose claim for a device (DRA) leads nowhere stays Pending. */
final class DeviceClaims implements Rule {
    private static final String GROUP = "resource.k8s.io";
    private static final String TEMPLATE = "ResourceClaimTemplate";
    private static final String CLAIM = "ResourceClaim";

    @Override
    public About about() {
        return new About(
                "device-claims",
                Level.MANDATORY,
                "Each ResourceClaim and ResourceClaimTemplate that a pod names exists, and so does each DeviceClass that they name. A missing class is advisory, unless the cluster is new.",
                "Correct the name, or install the DRA driver that brings the class.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        // NVIDIA's driver makes a template for each ComputeDomain.
        Set<String> madeLater = lookup.ofKind("ComputeDomain").stream()
                .map(Item::object)
                .map(domain -> domain.namespace() + "/"
                        + domain.spec()
                                .at("/channel/resourceClaimTemplate/name")
                                .asText())
                .collect(toSet());
        Set<String> used = new HashSet<>();
        for (Workload workload : model.workloads()) {
            for (JsonNode entry : workload.causesPods()
                    ? Json.items(workload.pod().spec().path("resourceClaims"))
                    : List.<JsonNode>of()) {
                String kind = entry.hasNonNull("resourceClaimName") ? CLAIM : TEMPLATE;
                String name =
                        Json.text(entry.path(kind.equals(CLAIM) ? "resourceClaimName" : "resourceClaimTemplateName"));
                Optional<Item> found = lookup.find(workload.namespace(), kind, name);
                found.ifPresent(claim -> used.add(claim.object().id()));
                if (found.isEmpty()
                        && !name.isEmpty()
                        && !Unknown.in(name)
                        && lookup.seesEveryKindIn(workload.namespace())
                        && !madeLater.contains(workload.namespace() + "/" + name)) {
                    verdicts.fails(
                            workload.item(),
                            "Its pod needs " + kind + "/" + name + ", which nothing provides in the namespace "
                                    + workload.namespace() + ".",
                            "Correct the name, or create it in the pod's namespace.");
                } else {
                    verdicts.notChecked(
                            workload.ref(),
                            "whether a node has free devices for its " + kind + "/" + name
                                    + " is for their driver to say");
                }
            }
        }
        List<String> classes = lookup.ofKind("DeviceClass").stream()
                .map(item -> item.object().name())
                .toList();
        boolean seesAll = lookup.seesWholeCluster() && !Grants.mayCreate(lookup, GROUP, "deviceclasses");
        Stream.of(CLAIM, TEMPLATE)
                .flatMap(kind -> lookup.ofKind(GROUP, kind).stream())
                .forEach(claim -> {
                    for (String name : claim.object().spec().findValuesAsText("deviceClassName")) {
                        if (lookup.find("", "DeviceClass", name).isPresent()) {
                            continue;
                        }
                        if (Unknown.in(name) || !seesAll && classes.isEmpty()) {
                            verdicts.notChecked(
                                    claim.object().ref(), "it needs a DeviceClass, and we do not see the cluster's");
                        } else {
                            // Of a request's alternatives, one will do.
                            verdicts.certainIf(seesAll
                                            && used.contains(claim.object().id())
                                            && claim.object().spec().findValue("firstAvailable") == null)
                                    .fails(
                                            claim,
                                            "It names the DeviceClass " + name
                                                    + ", which nothing that we see provides, so its pods stay Pending. "
                                                    + Suggest.sentence(name, classes));
                        }
                    }
                });
    }
}
