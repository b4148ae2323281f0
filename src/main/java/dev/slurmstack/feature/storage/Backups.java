package dev.slurmstack.feature.storage;

import com.pulumi.aws.backup.PlanArgs;
import com.pulumi.aws.backup.SelectionArgs;
import com.pulumi.aws.backup.VaultArgs;
import com.pulumi.aws.backup.inputs.PlanRuleArgs;
import com.pulumi.aws.backup.inputs.PlanRuleLifecycleArgs;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.plan.Iam;
import dev.slurmstack.spec.EksSpec;

/** A file system's daily backup. */
final class Backups {
    private static final String DAILY = "cron(0 5 ? * * *)";

    private Backups() {}

    /** The vault outlives the stack. Its name ends with the role's random id, so a later one has another. */
    static void declare(Scope scope, EksSpec eks, Declared fileSystem, StorageSpec.Backup backup) {
        Declared role = new Iam(eks.region()).backupRole(scope, "backup");
        String name = "slurm-" + fileSystem.id() + "-" + role.output("uniqueId");
        Declared vault = scope.with(Declared.Guard.RETAIN)
                .resource("backup", VaultArgs.builder().name(name).build());
        Declared plan = scope.resource(
                "backup",
                PlanArgs.builder()
                        .name(name)
                        .rules(PlanRuleArgs.builder()
                                .ruleName("daily")
                                .schedule(DAILY)
                                .targetVaultName(vault.output("name"))
                                .lifecycle(PlanRuleLifecycleArgs.builder()
                                        .deleteAfter(backup.keepDays())
                                        .build())
                                .build())
                        .build());
        scope.then()
                .resource(
                        "backup",
                        SelectionArgs.builder()
                                .name(name)
                                .planId(plan.id())
                                .resources(fileSystem.output("arn"))
                                .iamRoleArn(role.output("arn"))
                                .build());
    }
}
