package dev.slurmstack.components;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.deployment.Deployment;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import com.pulumi.resources.ResourceArgs;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.declare.SdkTypes;
import dev.slurmstack.plan.Bundle;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What our components share. Their type tokens and their children's names are in users' state, and never change. */
class Component extends ComponentResource {
    final Composition composition;
    final Registrar registrar;

    /** The keys of the bundles that it, and the components that it was given, have declared. */
    final Set<String> declared = new HashSet<>();

    /** What its options make it wait for. A part that creates nothing can pass that on in no other way. */
    private final Output<List<Resource>> awaited;

    /** One that the caller makes. It waits for the components that it was given. */
    Component(String type, String name, ObjectNode inputs, Composition composition, ComponentResourceOptions options) {
        this(Declared.COMPONENT + type, name, Published.of(inputs), composition, waiting(options, composition));
    }

    private Component(
            String token, String name, ResourceArgs inputs, Composition composition, ComponentResourceOptions options) {
        super(token, name, inputs, options);
        this.composition = composition;
        awaited = options.getDependsOn();
        registrar = new Registrar(this, options);
        composition.parts().forEach(part -> declared.addAll(part.declared));
    }

    /** One that another has declared. */
    Component(Declared child, Component root, ComponentResourceOptions options) {
        super(child.type(), child.name(), Published.of(child.inputs()), options);
        composition = root.composition;
        registrar = root.registrar;
        awaited = root.awaited;
    }

    /** For the parts' resources and not for the parts, of which one may be its parent and so hold its own children. */
    private static ComponentResourceOptions waiting(ComponentResourceOptions given, Composition composition) {
        ComponentResourceOptions options = given == null ? ComponentResourceOptions.Empty : given;
        Output<List<Resource>> parts = composition.parts().stream()
                .map(part -> Output.concatList(part.awaited, Output.of(part.registrar.made())))
                .reduce(Output.ofList(), Output::concatList);
        // The SDK's merge drops a single provider.
        return ComponentResourceOptions.merge(
                options,
                ComponentResourceOptions.builder()
                        .providers(options.getProvider().stream().toList())
                        .dependsOn(
                                parts.applyValue(all -> all.stream().distinct().toList()))
                        .build());
    }

    /** @param own the type of the bundles that are its own children */
    final void register(String own, Predicate<Bundle> wanted) {
        register(scope ->
                composition.plan().declare(scope, own, bundle -> wanted.test(bundle) && declared.add(bundle.key())));
    }

    final void register(Consumer<Scope> children) {
        Scope scope = Scope.of(
                registrar.all, pulumiResourceType().substring(Declared.COMPONENT.length()), pulumiResourceName());
        plainly(() -> {
            children.accept(scope);
            return scope;
        });
        composition.plan().chartsNotHad().forEach(Component::refuseGuess);
        registrar.registerAll();
    }

    /** A preview sends nothing. An update must send the same whether or not a repository answered. */
    private static void refuseGuess(String why) {
        if (!Deployment.getInstance().isDryRun() && !Mocked.isSo()) {
            throw new RunException(why);
        }
        Noise.log().warn(why + " What is shown is a guess, which an update refuses to send.");
    }

    /** The SDK prints a RunException without a stack trace. */
    static <T> T plainly(Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInput e) {
            throw new RunException(e.getMessage());
        }
    }

    /** What it records in Pulumi's state. */
    Map<String, Output<?>> outputs() {
        return Map.of();
    }

    final void finish() {
        registerOutputs(outputs());
    }

    /** The inputs by which a component that stands for something that exists tells the policies about it. */
    static final class Published extends ResourceArgs {
        @Import(name = "name")
        private Output<Object> name;

        @Import(name = "size")
        private Output<Object> size;

        @Import(name = "least")
        private Output<Object> least;

        @Import(name = "labels")
        private Output<Object> labels;

        @Import(name = "taints")
        private Output<Object> taints;

        @Import(name = "allocatable")
        private Output<Object> allocatable;

        @Import(name = "declared")
        private Output<Object> declared;

        @Import(name = "extendedResourceToleration")
        private Output<Object> extendedResourceToleration;

        static ResourceArgs of(ObjectNode inputs) {
            return SdkTypes.arguments(
                    Published.class, Json.sorted(inputs), value -> Output.of(Registrar.plain(value, text -> text)));
        }
    }
}
