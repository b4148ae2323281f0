package dev.slurmstack.preflight;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.policy.read.SentResource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A plan's declarations as the engine would show them to the policies in a first preview. */
public final class PlannedResources {
    private static final String URN_PREFIX = "urn:pulumi:plan::plan::slurmstack:index:Stack$";

    private PlannedResources() {}

    public static List<SentResource> of(Declarations all) {
        return all.stream()
                .map(resource -> {
                    Map<String, List<String>> dependencies = new HashMap<>();
                    resource.inputs()
                            .forEachEntry((input, value) -> dependencies.put(
                                    input,
                                    all.dependencies(value.toString()).stream()
                                            .map(key -> urn(all, key))
                                            .toList()));
                    var known =
                            (ObjectNode) Json.mapTexts(resource.inputs(), text -> Late.in(text) ? Unknown.VALUE : text);
                    return new SentResource(
                            urn(all, resource.key()), resource.type(), resource.name(), "", known, dependencies);
                })
                .toList();
    }

    /** With the type of its component, as in the engine's. */
    private static String urn(Declarations all, String key) {
        return URN_PREFIX
                + Optional.ofNullable(all.resources().get(key))
                        .map(resource -> resource.parent().split("::")[0] + "$")
                        .orElse("")
                + key;
    }
}
