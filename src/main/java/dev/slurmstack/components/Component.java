package dev.slurmstack.components;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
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

/** What our components share. Their type tokens and their children's names are in users' state, and never change. */
class Component extends ComponentResource {
    final Composition composition;
    final Registrar registrar;

    /** The keys of the bundles that it, and the components that it was given, have declared. */
    final Set<String> declared = new HashSet<>();

    /** One that the caller makes. It waits for the components that it was given. */
    Component(String type, String name, ObjectNode inputs, Composition composition, ComponentResourceOptions options) {
        super(Declared.COMPONENT + type, name, Published.of(inputs), waiting(options, composition));
        this.composition = composition;
        registrar = new Registrar(this, options == null ? List.of() : options.getProviders());
        composition.parts().forEach(part -> declared.addAll(part.declared));
    }

    /** One that another has declared. */
    Component(Declared child, Component root, ComponentResourceOptions options) {
        super(child.type(), child.name(), Published.of(child.inputs()), options);
        composition = root.composition;
        registrar = root.registrar;
    }

    private static ComponentResourceOptions waiting(ComponentResourceOptions options, Composition composition) {
        return ComponentResourceOptions.merge(
                options,
                ComponentResourceOptions.builder()
                        .dependsOn(List.<com.pulumi.resources.Resource>copyOf(composition.parts()))
                        .build());
    }

    /** @param own the type of the bundles that are its own children */
    final void register(String own, Predicate<Bundle> wanted) {
        register(scope ->
                composition.plan().declare(scope, own, bundle -> wanted.test(bundle) && declared.add(bundle.key())));
    }

    final void register(Consumer<Scope> children) {
        try {
            children.accept(Scope.of(
                    registrar.all, pulumiResourceType().substring(Declared.COMPONENT.length()), pulumiResourceName()));
        } catch (BadInput e) {
            throw new RunException(e.getMessage());
        }
        registrar.registerAll();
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
