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
                value =
                        "Where the records are kept. `mariadb` runs MariaDB in the cluster, `rds` creates a database on RDS (EKS only), and `existing` uses a database of yours.",
                orElse = "mariadb")
        Database database,

        @Key(value = "The size of the database's disk, with `mariadb` or `rds`.", orElse = "20Gi")
        Quantity size,

        @Key(
                value = "The instance class of the database, with `rds`.",
                orElse = "db.t4g.medium",
                form = Form.DATABASE_CLASS)
        String instanceClass,

        @Key(value = "The host of your database, with `existing`.", form = Form.HOST, late = true)
        Optional<String> host,

        @Key(value = "The port of your database, with `existing`.", orElse = "3306", min = 1, max = 65535)
        int port,

        @Key(value = "The name of the database.", orElse = "slurm_acct_db", form = Form.SQL_NAME)
        String databaseName,

        @Key(value = "The user as which slurmdbd logs in to the database.", orElse = "slurm", form = Form.WORD)
        String user,

        @Key("Where that user's password comes from, with `existing`.")
        Optional<SecretSpec> password,

        @Key(
                value =
                        "For RDS or a database that exists: the PEM certificates of the authorities that slurmdbd trusts. slurmdbd then verifies the server, and RDS refuses connections without TLS.",
                holds = Key.Holds.TEXT)
        Optional<String> caBundle,

        @Key("Backs the database up every day, and once more when it is deleted. It applies to `mariadb` and `rds`.")
        Optional<Backup> backup,

        @Inline PodKeys pod,
        @Inline AdditionsSpec additions) {
    public record Backup(
            @Key(
                    value = "How many days each backup is kept. RDS keeps one for at most 35.",
                    orElse = "35",
                    min = 1,
                    max = 3650)
            int keepDays,

            @Key(
                    value =
                            "The PersistentVolumeClaim in `existing.namespace` to which MariaDB writes its dumps on an existing cluster. It is never created or deleted.",
                    form = Form.OBJECT,
                    late = true)
            Optional<String> claim) {}

    public enum Database {
        MARIADB,
        RDS,
        EXISTING
    }
}
