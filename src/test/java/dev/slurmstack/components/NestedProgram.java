package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.components.inputs.PoolRole;
import java.util.Map;

/** Parts for stacks/kind.yaml's cluster, whose nodes the program makes, and of which one is the parent of the next. */
public final class NestedProgram {
    private NestedProgram() {}

    public static void main(String[] arguments) {
        com.pulumi.Pulumi.run(context -> {
            var aws = new com.pulumi.aws.Provider(
                    "mine",
                    com.pulumi.aws.ProviderArgs.builder().region("us-east-1").build());
            var nodes = new com.pulumi.aws.ec2.Vpc(
                    "nodes",
                    com.pulumi.aws.ec2.VpcArgs.Empty,
                    com.pulumi.resources.CustomResourceOptions.builder()
                            .provider(aws)
                            .build());
            var cluster = new ExistingCluster(
                    "lab",
                    ExistingClusterArgs.builder().context("kind-slurmstack").build());
            NodePoolArgs.Builder pool =
                    NodePoolArgs.builder().cluster(cluster).size(1).allocatable(Map.of("cpu", "8", "memory", "32Gi"));
            var cpu = new NodePool("cpu", pool.labels("role", "cpu").build());
            var system = new NodePool(
                    "system",
                    pool.role(PoolRole.SYSTEM).labels("role", "system").build(),
                    ComponentResourceOptions.builder().dependsOn(nodes).build());
            var operator = new SlinkyOperator(
                    "slinky", SlinkyOperatorArgs.builder().pools(system).build());
            new SlurmCluster(
                    "lab",
                    SlurmClusterArgs.builder()
                            .operator(operator)
                            .pools(cpu)
                            .prolog(context.config().get("prolog").orElse("true"))
                            .build(),
                    ComponentResourceOptions.builder()
                            .parent(operator)
                            .protect(context.config().getBoolean("protect").orElse(false))
                            .build());
        });
    }
}
