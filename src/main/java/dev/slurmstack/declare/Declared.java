package dev.slurmstack.declare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Late;
import dev.slurmstack.eks.Fleet;
import dev.slurmstack.kube.KubeObject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One resource or component, with the inputs that it is registered with. They may hold {@link Late} marks.
 *
 * @param parent the key of its component
 * @param about the key of the stack file that it comes from
 */
public record Declared(String type, String name, String parent, String about, ObjectNode inputs, List<Option> options) {
    public static final String COMPONENT = "slurmstack:index:";
    public static final String PROVIDER = "pulumi:providers:";
    public static final String RELEASE = "kubernetes:helm.sh/v3:Release";
    public static final String SECRET = "kubernetes:core/v1:Secret";

    /** The name of a mark for an output is the resource's key, this, and the path with spaces between its steps. */
    public static final String OUTPUT = " # ";

    /** How the engine is to treat a resource. */
    public sealed interface Option {}

    /** It waits for every resource whose output the text holds. */
    public record After(String text) implements Option {}

    public record Timeout(Duration limit) implements Option {}

    /** A change to one of the inputs replaces it. */
    public record Replace(List<String> inputs, boolean deleteFirst) implements Option {}

    /** Something else changes the input once the resource exists. */
    public record Ignore(String input) implements Option {}

    /** An input below an object's {@code spec} that can neither change nor be replaced. An edit stops the program. */
    public record Fixed(String input, String refusal) implements Option {}

    /** The name that an earlier release gave it. A stack that has it under that name keeps it. */
    public record Formerly(String name) implements Option {}

    /** It is there for these instances, about which AWS is asked before anything is registered. */
    public record Serves(Fleet fleet) implements Option {}

    public enum Guard implements Option {
        PROTECT,
        /** Deleting it only makes Pulumi forget it. */
        RETAIN,
        /** Its data is sent once, and no update changes it. */
        KEEP_DATA
    }

    public String key() {
        return (type + "::" + name).replaceAll("[<>]", "_");
    }

    /** The last part of its type, such as {@code NodeGroup}. */
    public String kind() {
        return type.substring(type.lastIndexOf(':') + 1);
    }

    public String id() {
        return output("id");
    }

    public String output(String path) {
        return output(path, path);
    }

    /** @param what the output in words, where {@code render} shows it */
    public String output(String path, String what) {
        return Late.of(what, key() + OUTPUT + path);
    }

    /** An empty text that is known only once the resource exists. Append it to a value, and its users wait. */
    public String done() {
        return output("");
    }

    /** Empty unless it is a Kubernetes object. */
    public Optional<KubeObject> object() {
        return Optional.of(new KubeObject(inputs)).filter(object -> inputs.has("apiVersion"));
    }

    public Optional<Fixed> fixed() {
        return options.stream()
                .filter(Fixed.class::isInstance)
                .map(Fixed.class::cast)
                .findFirst();
    }

    public Optional<Release> release() {
        return Optional.of(inputs).filter(found -> type.equals(RELEASE)).map(Release::read);
    }

    public Declared with(ObjectNode otherInputs) {
        return new Declared(type, name, parent, about, otherInputs, options);
    }
}
