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
            new Exporter(Pins.NVIDIA_EXPORTER, 9400, "DCGM_FI_DEV_GPU_UTIL", List.of(), List.of()),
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
            new Exporter(
                    Pins.NEURON_EXPORTER,
                    8000,
                    "100 * neuroncore_utilization_ratio",
                    List.of("/opt/bin/entrypoint.sh", "--port", "8000"),
                    List.of()),
            Optional.of(new OnEks(
                    "AWS",
                    Map.of(),
                    "neuron-device-plugin",
                    Pins.NEURON_PLUGIN,
                    (daemon, types) -> obj(
                            "neuronInstances", types.get(), "devicePlugin", daemon, "npd", obj("enabled", false))))),
    ASCEND(
            "huawei.com/Ascend910",
            "npu",
            "/dev/davinci",
            "ASCEND_RT_VISIBLE_DEVICES",
            "",
            true,
            new Exporter(
                    Pins.ASCEND_EXPORTER,
                    8082,
                    "npu_chip_info_utilization",
                    List.of("npu-exporter", "-port=8082", "-ip=0.0.0.0"),
                    List.of("/usr/local/Ascend/driver", "/usr/local/dcmi")),
            Optional.empty()),
    /** Its device files are not numbered in a row, so it needs Slurm's detector, and that needs ROCm in the image. */
    AMD(
            "amd.com/gpu",
            "gpu",
            "/dev/dri/renderD",
            "ROCR_VISIBLE_DEVICES",
            "rsmi",
            false,
            new Exporter(Pins.AMD_EXPORTER, 5000, "gpu_gfx_activity", List.of(), List.of()),
            Optional.empty());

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

    /**
     * What serves its metrics.
     *
     * @param use a query for each device's use, in percent
     * @param command empty for the image's own
     * @param hostFolders those of the driver, which it reads
     */
    public record Exporter(String image, int port, String use, List<String> command, List<String> hostFolders) {}

    private final String resource;
    private final String gres;
    private final String devicePrefix;
    private final String variable;
    private final String detector;
    private final boolean suitsStockImage;
    private final Exporter exporter;
    private final Optional<OnEks> onEks;

    Vendor(
            String resource,
            String gres,
            String devicePrefix,
            String variable,
            String detector,
            boolean suitsStockImage,
            Exporter exporter,
            Optional<OnEks> onEks) {
        this.exporter = exporter;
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

    public Exporter exporter() {
        return exporter;
    }

    public Optional<OnEks> onEks() {
        return onEks;
    }
}
