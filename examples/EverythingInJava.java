package examples;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import dev.slurmstack.components.EksCluster;
import dev.slurmstack.components.EksClusterArgs;
import dev.slurmstack.components.NodePool;
import dev.slurmstack.components.NodePoolArgs;
import dev.slurmstack.components.SharedStorage;
import dev.slurmstack.components.SharedStorageArgs;
import dev.slurmstack.components.SlinkyOperator;
import dev.slurmstack.components.SlinkyOperatorArgs;
import dev.slurmstack.components.SlurmCluster;
import dev.slurmstack.components.SlurmClusterArgs;
import dev.slurmstack.components.inputs.AccountingArgs;
import dev.slurmstack.components.inputs.PoolRole;
import dev.slurmstack.components.inputs.StorageEfsArgs;
import dev.slurmstack.components.inputs.UserArgs;

/** A whole cluster on new EKS, part by part, with no stack file. */
public final class EverythingInJava {
    private EverythingInJava() {}

    public static void main(String[] arguments) {
        Pulumi.run(EverythingInJava::program);
    }

    public static void program(Context context) {
        var cluster = new EksCluster(
                "lab",
                EksClusterArgs.builder().region("us-east-1").version("1.35").build());
        var system = new NodePool(
                "system",
                NodePoolArgs.builder()
                        .cluster(cluster)
                        .role(PoolRole.SYSTEM)
                        .instanceType("m7i.xlarge")
                        .size(2)
                        .build());
        var gpu = new NodePool(
                "gpu",
                NodePoolArgs.builder()
                        .cluster(cluster)
                        .instanceType("g6e.12xlarge")
                        .size(2)
                        .shmSize("32Gi")
                        .build());
        var home = new SharedStorage(
                "home",
                SharedStorageArgs.builder()
                        .cluster(cluster)
                        .efs(StorageEfsArgs.builder().build())
                        .mountPath("/home")
                        .build());
        var operator = new SlinkyOperator(
                "slinky",
                SlinkyOperatorArgs.builder().cluster(cluster).pools(system).build());
        var slurm = new SlurmCluster(
                "lab",
                SlurmClusterArgs.builder()
                        .operator(operator)
                        .pools(gpu)
                        .storage(home)
                        .accounting(AccountingArgs.builder().build())
                        .users(
                                "pretrain",
                                UserArgs.builder().uid(2001).account("research").build())
                        .build());

        context.export("kubeconfig", cluster.kubeconfig());
        context.export("loginCommand", slurm.loginCommand());
        context.export("partitions", slurm.partitions());
    }
}
