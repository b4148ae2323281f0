package dev.slurmstack.spec;

import dev.slurmstack.eks.Vendor;
import java.util.Optional;

/** The accelerators of a pool that exists. */
public record AcceleratorSpec(
        @Key("The maker of the accelerators.") Vendor vendor,

        @Key(
                value =
                        "The resource name under which the device plugin offers them. Default: the vendor's usual one, such as nvidia.com/gpu.",
                form = Form.RESOURCE)
        Optional<String> resource) {
    public String resourceName() {
        return resource.orElse(vendor.resource());
    }
}
