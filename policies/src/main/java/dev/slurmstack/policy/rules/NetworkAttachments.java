package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Multus starts no pod whose second network it cannot find. */
final class NetworkAttachments implements Rule {
    private static final String KIND = "NetworkAttachmentDefinition";
    private static final String ANNOTATION = "k8s.v1.cni.cncf.io/networks";

    /** The SR-IOV operator and NVIDIA's network operator make a definition of the same name from each. */
    private static final List<String> MAKERS = List.of(
            "SriovNetwork", "SriovIBNetwork", "OVSNetwork", "MacvlanNetwork", "HostDeviceNetwork", "IPoIBNetwork");

    private record Network(String namespace, String name) {}

    @Override
    public About about() {
        return new About(
                "network-attachment",
                Level.MANDATORY,
                "Each network in a pod's Multus annotation has a NetworkAttachmentDefinition in the namespace where Multus looks for it.",
                "Write the network as NAMESPACE/NAME, or define it in the pod's namespace.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        Map<String, List<KubeObject>> byName =
                lookup.ofKind(KIND).stream().map(Item::object).collect(groupingBy(KubeObject::name));
        Set<String> madeLater = MAKERS.stream()
                .flatMap(kind -> lookup.ofKind(kind).stream())
                .map(item -> item.object().name())
                .collect(toSet());
        // With no Multus the annotation does nothing, and the pod starts.
        boolean multus = !byName.isEmpty()
                || lookup.find("", "CustomResourceDefinition", "network-attachment-definitions.k8s.cni.cncf.io")
                        .isPresent();
        for (Workload workload : model.workloads()) {
            String text =
                    Json.text(workload.pod().annotations().path(ANNOTATION)).strip();
            if (text.isEmpty() || !workload.causesPods()) {
                continue;
            }
            Optional<List<Network>> networks = read(text, workload.namespace());
            if (networks.isEmpty() && !Unknown.in(text)) {
                verdicts.certainIf(multus)
                        .fails(
                                workload.item(),
                                "Multus cannot read its annotation " + ANNOTATION + ".",
                                "Write a list in JSON, or names with commas between them.");
            }
            for (Network network : networks.orElse(List.of())) {
                if (lookup.find(network.namespace, KIND, network.name).isPresent()
                        || madeLater.contains(network.name)) {
                    continue;
                }
                Optional<String> elsewhere = byName.getOrDefault(network.name, List.of()).stream()
                        .findFirst()
                        .map(KubeObject::namespace);
                boolean seen = lookup.seesAllOf(network.namespace) && !Unknown.in(text);
                if (elsewhere.isPresent() || seen && (multus || lookup.seesWholeCluster())) {
                    verdicts.certainIf(seen && multus)
                            .fails(
                                    workload.item(),
                                    "Its pod joins the network " + network.name + ", which no " + KIND
                                            + " of the namespace " + network.namespace + " defines."
                                            + elsewhere
                                                    .map(other -> " Did you mean " + other + "/" + network.name + "?")
                                                    .orElse(""));
                } else {
                    verdicts.notChecked(
                            workload.ref(), "it needs " + KIND + "/" + network.name + ", which we do not see");
                }
            }
        }
    }

    /** Either a list in JSON, or {@code namespace/name@interface} with commas. */
    private static Optional<List<Network>> read(String text, String ownNamespace) {
        if (text.chars().noneMatch(letter -> "[{\"".indexOf(letter) >= 0)) {
            return Optional.of(Stream.of(text.split(","))
                    .map(entry -> entry.replaceFirst("@.*", "").strip().split("/", 2))
                    .map(parts -> parts.length == 1
                            ? new Network(ownNamespace, parts[0])
                            : new Network(parts[0].strip(), parts[1].strip()))
                    .toList());
        }
        try {
            return Optional.of(Json.parse(ANNOTATION, text))
                    .filter(JsonNode::isArray)
                    .map(list -> Json.list(
                            list,
                            entry -> new Network(
                                    Json.text(entry.path("namespace"), ownNamespace),
                                    entry.path("name").asText())));
        } catch (BadInput unreadable) {
            return Optional.empty();
        }
    }
}
