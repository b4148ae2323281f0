package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceArgs;
import java.util.Map;

/** What our components share. Their type tokens and their children's names are in users' state, and never change. */
abstract class Component extends ComponentResource {
    private final String name;

    Component(String type, String name, ComponentResourceOptions options) {
        this(type, name, ResourceArgs.Empty, options);
    }

    Component(String type, String name, ResourceArgs inputs, ComponentResourceOptions options) {
        super("slurmstack:index:" + type, name, inputs, options);
        this.name = name;
    }

    final String childName(String suffix) {
        return name + "-" + suffix;
    }

    final CustomResourceOptions.Builder child() {
        return CustomResourceOptions.builder().parent(this);
    }

    /** Without {@code protect} the option stays unset, so that the child still inherits it from a parent of the user's. */
    final CustomResourceOptions.Builder child(boolean protect) {
        return protect ? child().protect(true) : child();
    }

    final ComponentResourceOptions.Builder childComponent() {
        return ComponentResourceOptions.builder().parent(this);
    }

    final void finish() {
        registerOutputs(Map.<String, Output<?>>of());
    }
}
