package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.components.inputs.AccountingArgs;
import dev.slurmstack.components.inputs.AccountingDatabase;
import dev.slurmstack.components.inputs.DataClaimArgs;
import dev.slurmstack.components.inputs.EksArgs;
import dev.slurmstack.components.inputs.EksVpcArgs;
import dev.slurmstack.components.inputs.ExistingArgs;
import dev.slurmstack.components.inputs.LoginArgs;
import dev.slurmstack.components.inputs.PoolArgs;
import dev.slurmstack.components.inputs.SecretArgs;
import dev.slurmstack.program.Program;
import java.nio.file.Path;
import java.util.Map;

/** A program whose arguments are outputs of another resource, and so are unknown in its first preview. */
public final class LateProgram {
    private LateProgram() {}

    public static void main(String[] arguments) {
        com.pulumi.Pulumi.run(context -> {
            var vpc = new com.pulumi.aws.ec2.Vpc(
                    "theirs",
                    com.pulumi.aws.ec2.VpcArgs.builder()
                            .cidrBlock("10.0.0.0/16")
                            .build());
            var parent = new ComponentResource("test:index:Parent", "parent");
            var options = ComponentResourceOptions.builder()
                    .parent(parent)
                    .dependsOn(vpc)
                    .protect(true)
                    .build();
            Program.run(
                    context,
                    "dev",
                    context.config()
                            .get("file")
                            .map(file -> onEks(Path.of(file), vpc.id()))
                            .orElse(args(vpc.id())),
                    options);
        });
    }

    static StackArgs args(Output<String> made) {
        DataClaimArgs claim =
                DataClaimArgs.builder().name(made).mountPath("/home").build();
        return StackArgs.builder()
                .name("lab")
                .existing(ExistingArgs.builder()
                        .kubeconfig(made)
                        .namespace("hpc")
                        .storageClass(made)
                        .build())
                .pools(
                        "cpu",
                        PoolArgs.builder()
                                .size(2)
                                .allocatable(Map.of("cpu", "16", "memory", "64Gi"))
                                .existingDataClaims(claim)
                                .build())
                .login(LoginArgs.builder().existingDataClaims(claim).build())
                .accounting(AccountingArgs.builder()
                        .database(AccountingDatabase.EXISTING)
                        .host(made)
                        .password(SecretArgs.builder()
                                .value(made.applyValue("hush-"::concat))
                                .build())
                        .build())
                .build();
    }

    private static StackArgs onEks(Path file, Output<String> made) {
        Output<String> role = made.applyValue("arn:aws:iam::111122223333:role/"::concat);
        EksVpcArgs vpc = EksVpcArgs.builder()
                .id(made)
                .subnets("us-east-1a", made.applyValue("a"::concat))
                .subnets("us-east-1b", made.applyValue("b"::concat))
                .build();
        return StackArgs.builder()
                .file(file)
                .eks(EksArgs.builder()
                        .vpc(vpc)
                        .admins("platform", role)
                        .nodeRoleArn(role)
                        .build())
                .build();
    }
}
