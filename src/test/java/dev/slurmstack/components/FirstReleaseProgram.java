package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.StackFile;
import java.nio.file.Path;
import java.util.Map;

/** Written against the first release, whose manual offered every class here. It must compile there too, unchanged. */
public final class FirstReleaseProgram {
    private FirstReleaseProgram() {}

    public static void program(com.pulumi.Context context) {
        var none = ComponentResourceOptions.Empty;
        Plan plan = Plan.of(StackFile.read(Path.of("stacks/prod.yaml")));
        var aws = new com.pulumi.aws.Provider("theirs");
        var cluster = new EksCluster(
                "lab",
                plan.eks().orElseThrow(),
                ComponentResourceOptions.builder().providers(aws).build());
        plan.pools().forEach(pool -> new EksNodePool("lab-" + pool.name(), cluster, plan.pool(pool.name()), none));
        new Namespaces("namespaces", cluster, plan, none);
        new EksAddons("addons", cluster, none);
        plan.eks().orElseThrow().fileSystems().forEach(files -> new SharedStorage(files.name(), cluster, files, none));
        new SlinkyOperator("operator", cluster, plan, none);
        new DevicePlugins("plugins", cluster, plan, none);
        if (!plan.database().isEmpty()) {
            new Database("database", cluster, plan, Map.of(), none);
        }
        new NodeAgent("agent", cluster, plan, none);
        new Slurm("slurm", cluster, plan, none);
        new Readiness("readiness", cluster, plan, none);
        context.export("subnets", Output.all(cluster.subnets().values()));
        context.export(
                "cluster",
                Output.all(cluster.name(), cluster.vpcId(), cluster.securityGroupId(), cluster.kubeconfig()));

        Plan other = Plan.of(StackFile.read(Path.of("stacks/npu.yaml")));
        var existing = new ExistingCluster("existing", other.existing().orElseThrow(), none);
        other.pools().forEach(pool -> new ExistingNodePool("existing-" + pool.name(), pool, none));
        new TorchPass("torchpass", existing, other, none);
        new Releases("releases", existing, other, none);
        var stack = new Stack("whole", other, none);
        context.export("kubeconfig", stack.cluster().kubeconfig());
        stack.slurm().joinBundle().ifPresent(bundle -> context.export("joinBundle", bundle));
    }
}
