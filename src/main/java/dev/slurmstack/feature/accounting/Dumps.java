package dev.slurmstack.feature.accounting;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Verdict;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.storage.StorageClassBuilder;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** The backups of a MariaDB in the cluster: dumps on a volume that outlives the stack. */
record Dumps(Site site, AccountingSpec.Backup spec) {
    static final String CONTAINER = "backup";
    static final String FOLDER = "/backup";
    static final Resources REQUESTS = Resources.of(10, 64);

    private static final String CLAIM = "slurm-mariadb-backup";

    private static final long FINAL_DUMP_SECONDS = 600;

    /** A protected stack has them unasked, where we can make a volume that stays. */
    static Optional<AccountingSpec.Backup> of(StackSpec stack, AccountingSpec accounting) {
        return accounting
                .backup()
                .or(() -> Optional.of(new AccountingSpec.Backup(DatabasePlan.BACKUP_DAYS, Optional.empty()))
                        .filter(usual -> stack.protect() && stack.eks().isPresent()))
                .filter(backup -> accounting.database() == AccountingSpec.Database.MARIADB);
    }

    void declareVolume(Scope scope, Quantity size) {
        if (spec.claim().isEmpty()) {
            scope.object(
                    "retained",
                    KubeObject.of(
                            "",
                            Names.RETAINING_CLASS,
                            new StorageClassBuilder()
                                    .withProvisioner(Addon.EBS.csiDriver())
                                    .addToParameters("type", "gp3")
                                    .addToParameters("encrypted", "true")
                                    .withReclaimPolicy("Retain")
                                    .withVolumeBindingMode("WaitForFirstConsumer")
                                    .withAllowVolumeExpansion(true)
                                    .build()));
            scope.then()
                    .object(
                            "backup",
                            site.claim(CLAIM, size.text(), "ReadWriteOnce")
                                    .with(obj("spec", obj("storageClassName", Names.RETAINING_CLASS))));
        }
    }

    /** The server takes the last dump itself, since a container beside it would be stopped at the same time. */
    void addTo(PodSpecBuilder pod) {
        Map<String, String> variables =
                Map.of("CLUSTER", site.spec().name(), "KEEP_DAYS", Integer.toString(spec.keepDays()));
        var server = new ContainerBuilder(pod.buildFirstContainer()).addAllToEnv(Scripts.environment(variables));
        VolumeMount mount = Extras.at(CONTAINER, FOLDER).build();
        Container daily = new ContainerBuilder()
                .withName(CONTAINER)
                .withImage(server.getImage())
                .withCommand(Scripts.command(getClass(), "dump-database.sh"))
                .withArgs("daily")
                .withEnv(server.buildEnv())
                .withVolumeMounts(mount)
                .withResources(REQUESTS.asRequests())
                .build();
        server.addToVolumeMounts(mount)
                .withNewLifecycle()
                .withNewPreStop()
                .withNewExec()
                .withCommand("sh", "-c", Scripts.text(getClass(), "dump-database.sh"), "dump-database.sh", "final")
                .endExec()
                .endPreStop()
                .endLifecycle();
        pod.withContainers(server.build(), daily)
                .withTerminationGracePeriodSeconds(FINAL_DUMP_SECONDS)
                .addNewVolume()
                .withName(CONTAINER)
                .withNewPersistentVolumeClaim(spec.claim().orElse(CLAIM), null)
                .endVolume();
    }

    static Verdict verify(Session session) {
        var check = new Verdict.Of("backup", session.spec().name());
        Exec.Result found = session.kubectl()
                .exec(
                        DatabasePlan.SERVER + "-0",
                        CONTAINER,
                        "find",
                        FOLDER,
                        "-maxdepth",
                        "1",
                        "-name",
                        session.spec().name() + "-*.sql.gz",
                        "-mmin",
                        "-1500");
        return found.out().isBlank()
                ? check.failed(
                        "The database has no dump from the last 25 hours.",
                        "Read the log of the container backup in " + DatabasePlan.SERVER + "-0.")
                : check.passed("The database's last dump is "
                        + found.out().lines().max(Comparator.naturalOrder()).orElseThrow() + ".");
    }
}
