package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Export;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import java.util.Map;

/** A Kubernetes object of any kind. */
final class ObjectResource extends CustomResource {
    @Export(
            name = "metadata",
            refs = {Map.class, String.class, Object.class},
            tree = "[0,1,2]")
    private Output<Map<String, Object>> metadata;

    ObjectResource(String type, String name, JsonArgs args, CustomResourceOptions options) {
        super(type, name, args, options);
    }

    /** Empty if the object lacks it. */
    Output<String> annotation(String key) {
        return metadata.applyValue(fields -> fields != null
                        && fields.get("annotations") instanceof Map<?, ?> annotations
                        && annotations.get(key) instanceof String value
                ? value
                : "");
    }
}
