package dev.slurmstack.spec;

import dev.slurmstack.eks.Vendor;
import java.util.Optional;

/** The accelerators of a pool that exists. */
public record AcceleratorSpec(
        @Key("Who makes them: nvidia, neuron or ascend.") Vendor vendor,

        @Key(
                value =
                        "The name under which the device plugin offers them. Default: nvidia.com/gpu, aws.amazon.com/neuron or huawei.com/Ascend910.",
                form = Form.RESOURCE)
        Optional<String> resource) {
    public String resourceName() {
        return resource.orElse(vendor.resource());
    }
}
