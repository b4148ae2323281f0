package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.core.annotations.Export;
import com.pulumi.core.annotations.Import;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.ResourceArgs;
import java.util.Map;

/** A Kubernetes object of any kind. */
sealed class ObjectResource extends CustomResource {
    @Export(
            name = "metadata",
            refs = {Map.class, String.class, Object.class},
            tree = "[0,1,2]")
    private Output<Map<String, Object>> metadata;

    @Export(
            name = "data",
            refs = {Map.class, String.class},
            tree = "[0,1,1]")
    private Output<Map<String, String>> data;

    ObjectResource(String type, String name, ResourceArgs args, CustomResourceOptions options) {
        super(type, name, args, options);
    }

    public Output<Map<String, Object>> metadata() {
        return metadata;
    }

    public Output<Map<String, String>> data() {
        return data;
    }

    /** Only an object whose spec is read pays for converting it. */
    static final class WithSpec extends ObjectResource {
        @Export(
                name = "spec",
                refs = {Map.class, String.class, Object.class},
                tree = "[0,1,2]")
        private Output<Map<String, Object>> spec;

        WithSpec(String type, String name, ResourceArgs args, CustomResourceOptions options) {
            super(type, name, args, options);
        }

        public Output<Map<String, Object>> spec() {
            return spec;
        }
    }

    /** For a kind that the SDK has no class for. */
    static final class CustomArgs extends ResourceArgs {
        @Import(name = "apiVersion")
        private Output<Object> apiVersion;

        @Import(name = "kind")
        private Output<Object> kind;

        @Import(name = "metadata")
        private Output<Object> metadata;

        @Import(name = "spec")
        private Output<Object> spec;
    }
}
