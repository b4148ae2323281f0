package dev.slurmstack.feature.accounting;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.AdditionsSpec;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Inline;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.PodKeys;
import dev.slurmstack.spec.SecretSpec;
import java.util.Optional;

/** slurmdbd and its database. */
public record AccountingSpec(
        @Key(
                value = "A MariaDB that we run in the cluster, one on RDS (EKS only), or a database that exists.",
                orElse = "mariadb")
        Database database,

        @Key(value = "A database that we create: the size of its disk.", orElse = "20Gi")
        Quantity size,

        @Key(value = "RDS: the instance class.", orElse = "db.t4g.medium", form = Form.DATABASE_CLASS)
        String instanceClass,

        @Key(value = "A database that exists: its host.", form = Form.HOST, late = true)
        Optional<String> host,

        @Key(value = "A database that exists: its port.", orElse = "3306", min = 1, max = 65535)
        int port,

        @Key(value = "The database's name.", orElse = "slurm_acct_db", form = Form.SQL_NAME)
        String databaseName,

        @Key(value = "The database's user.", orElse = "slurm", form = Form.WORD)
        String user,

        @Key("A database that exists: that user's password.")
        Optional<SecretSpec> password,

        @Key("A database that we create: a daily backup, and a last one when it is deleted.")
        Optional<Backup> backup,

        @Inline PodKeys pod,
        @Inline AdditionsSpec additions) {
    public record Backup(
            @Key(
                    value = "How long each backup is kept. RDS keeps one for at most 35.",
                    orElse = "35",
                    min = 1,
                    max = 3650)
            int keepDays,

            @Key(
                    value =
                            "MariaDB on an existing cluster: a claim in `existing.namespace` that takes the dumps. It is never created or deleted.",
                    form = Form.OBJECT,
                    late = true)
            Optional<String> claim) {}

    public enum Database {
        MARIADB,
        RDS,
        EXISTING
    }
}
