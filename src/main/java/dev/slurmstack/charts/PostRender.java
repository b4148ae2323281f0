package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.PodTemplates;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Placement that is added to a chart's pods after Helm has rendered them, where no value reaches. It travels in the
 * release's description, so a preview shows it and the policies read it without running anything.
 *
 * @param additions by {@code Kind/name}, or by {@code Kind} for all of that kind
 */
public record PostRender(SortedMap<String, Placement> additions) {
    public static final PostRender NONE = new PostRender(new TreeMap<>());
    private static final String LEAD = "slurmstack places ";

    public static PostRender read(String description) {
        SortedMap<String, Placement> additions = new TreeMap<>();
        if (description.startsWith(LEAD)) {
            Json.parse("description", description.substring(LEAD.length()))
                    .forEachEntry((key, placement) -> additions.put(key, Placement.read(placement)));
        }
        return new PostRender(additions);
    }

    public ObjectNode toJson() {
        ObjectNode json = obj();
        additions.forEach((key, placement) -> json.set(key, placement.toJson()));
        return json;
    }

    public Optional<String> description() {
        return additions.isEmpty() ? Optional.empty() : Optional.of(LEAD + Json.canonical(toJson()));
    }

    /** Helm gives a post-renderer no arguments, so each has a script. Its path is relative, and the same on every machine. */
    public Optional<String> script() {
        return description().map(text -> "target/post-renderers/" + Json.digest(toJson()));
    }

    /** Helm 3 shows a post-renderer no hook. */
    public static boolean reaches(KubeObject object) {
        return object.annotation("helm.sh/hook").isEmpty();
    }

    public Optional<Placement> additionTo(KubeObject object) {
        return Optional.ofNullable(additions.getOrDefault(object.ref(), additions.get(object.kind())))
                .filter(addition -> reaches(object));
    }

    public KubeObject applied(KubeObject object) {
        Optional<Placement> addition = additionTo(object);
        Optional<String> template = PodTemplates.pointerOf(object);
        if (addition.isEmpty() || template.isEmpty()) {
            return object;
        }
        ObjectNode copy = object.json().deepCopy();
        if (copy.at(template.get() + "/spec") instanceof ObjectNode pod) {
            Placement own = Placement.read(pod);
            ObjectNode both = own.and(addition.get()).toJson();
            addition.get()
                    .missingFrom(own)
                    .toJson()
                    .fieldNames()
                    .forEachRemaining(field -> pod.set(field, both.get(field)));
        }
        return new KubeObject(copy);
    }
}
