package dev.slurmstack.eks;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Pins;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The table of accelerators. Everything that differs between their makers is a column here. */
public enum Vendor {
    NVIDIA(
            "nvidia.com/gpu",
            "gpu",
            "/dev/nvidia",
            "CUDA_VISIBLE_DEVICES",
            "nvidia",
            true,
            Optional.of(new OnEks(
                    "NVIDIA",
                    // The device plugin selects this label, and the AMI sets it only from Kubernetes 1.35.
                    Map.of("nvidia.com/gpu.present", "true"),
                    "nvidia-device-plugin",
                    Pins.NVIDIA_PLUGIN,
                    // MOFED would claim the devices of the EFA plugin.
                    (daemon, types) -> daemon.put("mofedEnabled", false)))),
    /** Slurm's detector would call its devices GPUs. */
    NEURON(
            "aws.amazon.com/neuron",
            "neuron",
            "/dev/neuron",
            "NEURON_RT_VISIBLE_CORES",
            "",
            false,
            Optional.of(new OnEks(
                    "AWS",
                    Map.of(),
                    "neuron-device-plugin",
                    Pins.NEURON_PLUGIN,
                    (daemon, types) -> obj(
                            "neuronInstances", types.get(), "devicePlugin", daemon, "npd", obj("enabled", false))))),
    ASCEND("huawei.com/Ascend910", "npu", "/dev/davinci", "ASCEND_RT_VISIBLE_DEVICES", "", true, Optional.empty()),
    /** Its device files are not numbered in a row, so it needs Slurm's detector, and that needs ROCm in the image. */
    AMD("amd.com/gpu", "gpu", "/dev/dri/renderD", "ROCR_VISIBLE_DEVICES", "rsmi", false, Optional.empty());

    /**
     * What EKS needs for it.
     *
     * @param maker its name in EC2's catalog
     * @param values the device plugin's, from its DaemonSet's own and the instance types that it is for
     */
    public record OnEks(
            String maker,
            Map<String, String> labels,
            String release,
            Chart chart,
            BiFunction<ObjectNode, Supplier<List<String>>, ObjectNode> values) {}

    private final String resource;
    private final String gres;
    private final String devicePrefix;
    private final String variable;
    private final String detector;
    private final boolean suitsStockImage;
    private final Optional<OnEks> onEks;

    Vendor(
            String resource,
            String gres,
            String devicePrefix,
            String variable,
            String detector,
            boolean suitsStockImage,
            Optional<OnEks> onEks) {
        this.resource = resource;
        this.gres = gres;
        this.devicePrefix = devicePrefix;
        this.variable = variable;
        this.detector = detector;
        this.suitsStockImage = suitsStockImage;
        this.onEks = onEks;
    }

    /** The name under which the usual device plugin offers it. It is also the key of the pool's taint. */
    public String resource() {
        return resource;
    }

    /** The name that jobs ask for with {@code --gres}. */
    public String gres() {
        return gres;
    }

    /** Slurm has defaults and variables only for what it calls a GPU. */
    public boolean isGpu() {
        return gres.equals("gpu");
    }

    public String devicePrefix() {
        return devicePrefix;
    }

    /** The variable that tells a job which devices are its own. */
    public String variable() {
        return variable;
    }

    /** Slurm's AutoDetect for it. Without one, its device files must be numbered from 0. */
    public Optional<String> detector() {
        return Optional.of(detector).filter(name -> !name.isEmpty());
    }

    /** False where a worker needs the maker's libraries in its image. */
    public boolean suitsStockImage() {
        return suitsStockImage;
    }

    public Optional<OnEks> onEks() {
        return onEks;
    }
}
