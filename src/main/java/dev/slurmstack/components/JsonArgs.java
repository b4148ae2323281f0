package dev.slurmstack.components;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.ResourceArgs;
import java.util.Map;
import java.util.function.Function;

/**
 * Inputs from JSON, for objects of any kind and for what our components publish. The SDK finds inputs by annotated
 * fields alone, so each top-level key that we send has one.
 */
final class JsonArgs extends ResourceArgs {
    @Import(name = "apiVersion")
    private final Output<Object> apiVersion;

    @Import(name = "kind")
    private final Output<Object> kind;

    @Import(name = "metadata")
    private final Output<Object> metadata;

    @Import(name = "spec")
    private final Output<Object> spec;

    @Import(name = "data")
    private final Output<Object> data;

    @Import(name = "provisioner")
    private final Output<Object> provisioner;

    @Import(name = "parameters")
    private final Output<Object> parameters;

    @Import(name = "volumeBindingMode")
    private final Output<Object> volumeBindingMode;

    @Import(name = "allowVolumeExpansion")
    private final Output<Object> allowVolumeExpansion;

    @Import(name = "rules")
    private final Output<Object> rules;

    @Import(name = "roleRef")
    private final Output<Object> roleRef;

    @Import(name = "subjects")
    private final Output<Object> subjects;

    @Import(name = "name")
    private final Output<Object> name;

    @Import(name = "size")
    private final Output<Object> size;

    @Import(name = "labels")
    private final Output<Object> labels;

    @Import(name = "taints")
    private final Output<Object> taints;

    @Import(name = "allocatable")
    private final Output<Object> allocatable;

    @Import(name = "declared")
    private final Output<Object> declared;

    @Import(name = "extendedResourceToleration")
    private final Output<Object> extendedResourceToleration;

    JsonArgs(JsonNode json, Map<String, Output<String>> late) {
        Map<String, Object> rest = Inputs.map(json, late);
        Function<String, Output<Object>> take = key -> rest.containsKey(key) ? Output.of(rest.remove(key)) : null;
        apiVersion = take.apply("apiVersion");
        kind = take.apply("kind");
        metadata = take.apply("metadata");
        spec = take.apply("spec");
        data = take.apply("data");
        provisioner = take.apply("provisioner");
        parameters = take.apply("parameters");
        volumeBindingMode = take.apply("volumeBindingMode");
        allowVolumeExpansion = take.apply("allowVolumeExpansion");
        rules = take.apply("rules");
        roleRef = take.apply("roleRef");
        subjects = take.apply("subjects");
        name = take.apply("name");
        size = take.apply("size");
        labels = take.apply("labels");
        taints = take.apply("taints");
        allocatable = take.apply("allocatable");
        declared = take.apply("declared");
        extendedResourceToleration = take.apply("extendedResourceToleration");
        if (!rest.isEmpty()) {
            throw new IllegalArgumentException("no input field for " + rest.keySet());
        }
    }
}
