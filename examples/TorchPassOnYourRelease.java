package examples;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.kubernetes.helm.v3.Release;
import com.pulumi.kubernetes.helm.v3.ReleaseArgs;
import com.pulumi.resources.CustomResourceOptions;
import dev.slurmstack.components.TorchPass;
import dev.slurmstack.components.TorchPassArgs;
import java.util.Map;

/** TorchPass on a Slurm release of your own, on a cluster that has Slinky's operator. The images are placeholders. */
public final class TorchPassOnYourRelease {
    private TorchPassOnYourRelease() {}

    public static void main(String[] arguments) {
        Pulumi.run(TorchPassOnYourRelease::program);
    }

    public static void program(Context context) {
        var torchpass = new TorchPass(
                "torchpass",
                TorchPassArgs.builder()
                        .namespace("slurm")
                        .payloadImage("registry.example.com/torchpass/payload:1.0.0")
                        .sidecarImage("registry.example.com/torchpass/sidecar:1.0.0")
                        .spankPlugin("/opt/torchpass/lib/plugin.so")
                        .profile("export PATH=\"/opt/torchpass/bin:$PATH\"")
                        .build());

        Map<String, ?> values = Map.of(
                "loginsets", Map.of("main", Map.of("service", Map.of("spec", Map.of("type", "ClusterIP")))),
                "nodesets", Map.of("gpu", Map.of("replicas", 2, "partition", Map.of("enabled", true))));
        new Release(
                "slurm",
                ReleaseArgs.builder()
                        .name("slurm")
                        .namespace("slurm")
                        .chart("oci://ghcr.io/slinkyproject/charts/slurm")
                        .version("1.2.1")
                        .values(torchpass.addTo(values))
                        .build(),
                CustomResourceOptions.builder().dependsOn(torchpass).build());

        context.export("orchestrator", torchpass.orchestratorAddress());
    }
}
