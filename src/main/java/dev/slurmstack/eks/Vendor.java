package dev.slurmstack.eks;

/** A kind of accelerator that Slurm can be given. */
public enum Vendor {
    NVIDIA("nvidia.com/gpu", "gpu", "/dev/nvidia"),
    NEURON("aws.amazon.com/neuron", "neuron", "/dev/neuron"),
    ASCEND("huawei.com/Ascend910", "npu", "/dev/davinci");

    private final String resource;
    private final String gres;
    private final String devicePrefix;

    Vendor(String resource, String gres, String devicePrefix) {
        this.resource = resource;
        this.gres = gres;
        this.devicePrefix = devicePrefix;
    }

    /** The name under which the usual device plugin offers it. It is also the key of the pool's taint. */
    public String resource() {
        return resource;
    }

    /** The name that jobs ask for with {@code --gres}. */
    public String gres() {
        return gres;
    }

    public String devicePrefix() {
        return devicePrefix;
    }
}
