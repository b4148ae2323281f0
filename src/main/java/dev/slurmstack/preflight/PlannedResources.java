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
                                            .map(URN_PREFIX::concat)
                                            .toList()));
                    var known =
                            (ObjectNode) Json.mapTexts(resource.inputs(), text -> Late.in(text) ? Unknown.VALUE : text);
                    return new SentResource(
                            URN_PREFIX + resource.key(), resource.type(), resource.name(), "", known, dependencies);
                })
                .toList();
    }
}
