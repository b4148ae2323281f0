package dev.slurmstack.declare;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.resources.ResourceArgs;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Where the children of one component are declared. A child's name is the component's with a suffix. Names are in users'
 * state, so they never change.
 *
 * @param options those that each child gets
 * @param filter what each child passes through
 */
public record Scope(Declarations all, Declared owner, List<Declared.Option> options, UnaryOperator<Declared> filter) {
    /** A first image pull on a fresh node can outlast Helm's five minutes. */
    private static final int RELEASE_SECONDS = 15 * 60;

    private static final int KEPT_REVISIONS = 10;

    public static Scope of(Declarations all, String type, String name) {
        return new Scope(
                all,
                new Declared(Declared.COMPONENT + type, name, "", "", obj(), List.of()),
                List.of(),
                UnaryOperator.identity());
    }

    public String name(String suffix) {
        return suffix.isEmpty() ? owner.name() : owner.name() + "-" + suffix;
    }

    public Scope with(Declared.Option option) {
        return new Scope(
                all, owner, Stream.concat(options.stream(), Stream.of(option)).toList(), filter);
    }

    /** Otherwise the option stays unset, so that a child still inherits it from a parent of the user's. */
    public Scope protectedIf(boolean protect) {
        return protect ? with(Declared.Guard.PROTECT) : this;
    }

    public Scope after(String text) {
        return with(new Declared.After(text));
    }

    /** What is declared there is created after the children so far, and destroyed before them. */
    public Scope then() {
        return after(all.stream()
                .filter(child -> child.parent().equals(owner.key()))
                .map(Declared::done)
                .collect(joining()));
    }

    /** For what follows from one key of the stack file. */
    public Scope about(String key, UnaryOperator<Declared> through) {
        return new Scope(
                all, new Declared(owner.type(), owner.name(), owner.parent(), key, obj(), List.of()), options, through);
    }

    /** A child component, which is declared unless it has been. */
    public Scope component(String type, String suffix, ObjectNode inputs) {
        Declared child = declared(Declared.COMPONENT + type, suffix, inputs);
        all.resources().putIfAbsent(child.key(), child);
        return new Scope(all, child, List.of(), filter);
    }

    /** A resource of the AWS provider, or a provider, from the SDK's own arguments. */
    public Declared resource(String suffix, ResourceArgs args) {
        return add(SdkTypes.tokenOf(args), suffix, SdkTypes.inputsOf(args));
    }

    public Declared object(String suffix, KubeObject object) {
        return add(object.pulumiType(), suffix, object.json());
    }

    /** @param createNamespace whether Helm makes the namespace if it is missing; it never deletes one */
    public Declared release(String suffix, Release release, boolean createNamespace) {
        return add(
                Declared.RELEASE,
                suffix,
                obj(
                        "name",
                        release.name(),
                        "namespace",
                        release.namespace(),
                        "chart",
                        release.chart().reference(),
                        "version",
                        release.chart().version(),
                        "repositoryOpts",
                        release.chart().repository().map(url -> obj("repo", url)),
                        "createNamespace",
                        Json.when(createNamespace, true),
                        "maxHistory",
                        KEPT_REVISIONS,
                        "timeout",
                        RELEASE_SECONDS,
                        "postrender",
                        release.postRender().script(),
                        "description",
                        release.postRender().description(),
                        "values",
                        Json.unlessEmpty(release.values())));
    }

    /** The mark of a secret that is computed when the resources are registered. */
    public String secret(String name, List<String> from, Function<List<String>, String> function) {
        all.secrets().put(name, new Declarations.Computed(from, function));
        return Late.of("a secret", name);
    }

    public void export(String name, String text) {
        all.exports().put(name, text);
    }

    /** What another component has exported. */
    public String imported(String name) {
        return Optional.ofNullable(all.exports().get(name))
                .orElseThrow(() -> new BadInput(
                        owner.name() + " needs the " + name + " of an EksCluster, and its cluster has none."));
    }

    private Declared declared(String type, String suffix, ObjectNode inputs) {
        return new Declared(type, name(suffix), owner.key(), owner.about(), inputs, options);
    }

    private Declared add(String type, String suffix, ObjectNode inputs) {
        Declared child = filter.apply(declared(type, suffix, inputs));
        if (all.resources().putIfAbsent(child.key(), child) != null) {
            throw new BadInput("Two resources would be named " + child.key() + ". Rename what one of them comes from.");
        }
        return child;
    }
}
