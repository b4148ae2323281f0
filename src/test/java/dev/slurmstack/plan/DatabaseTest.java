package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.support.Stacks;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings that slurmdbd needs of its database, and TLS between the two. */
class DatabaseTest {
    private static final String BUNDLE = "caBundle: {file: ../src/test/resources/database-ca.pem}";

    private static String stack(String accounting) {
        return Stacks.EKS + "accounting: {" + accounting + "}\n";
    }

    private static Declared only(Plan plan, String kind) {
        return plan.declarations().stream()
                .filter(resource -> resource.kind().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> rdsParameters(Plan plan) {
        return Json.list(
                only(plan, "ParameterGroup").inputs().path("parameters"),
                one -> one.path("name").asText() + "=" + one.path("value").asText());
    }

    @Test
    void noDatabaseOfOursHasSnapshotIsolation() {
        JsonNode server = Stacks.object(Stacks.plan(stack("database: mariadb")), "StatefulSet/slurm-mariadb")
                .spec();
        assertThat(Json.texts(server.at("/template/spec/containers/0/args")))
                .contains("--innodb-snapshot-isolation=OFF");
        int[] rds = Arrays.stream(Pins.RDS_MARIADB.split("\\."))
                .mapToInt(Integer::parseInt)
                .toArray();
        assertThat(Arrays.compare(rds, new int[] {11, 6}))
                .as("from MariaDB 11.6 on, RDS's parameter group must turn innodb_snapshot_isolation off")
                .isNegative();
    }

    @Test
    void rdsIsReachedByTlsAndNoOldClientIsLockedOut() {
        Plan plan = Stacks.plan(stack("database: rds"));
        JsonNode slurmdbd = Stacks.release(plan, "slurm").values().path("accounting");
        assertThat(slurmdbd.path("extraConf").asText()).isEqualTo("StorageParameters=SSL_CIPHER=HIGH");
        assertThat(slurmdbd.at("/storageConfig/host").asText()).isEqualTo("slurm-rds");
        assertThat(rdsParameters(plan)).containsExactly("innodb_lock_wait_timeout=900");
    }

    @Test
    void withABundleRdsIsVerifiedUnderItsOwnNameAndRefusesClearText() {
        Plan plan = Stacks.plan(stack("database: rds, " + BUNDLE));
        JsonNode slurmdbd = Stacks.release(plan, "slurm").values().path("accounting");
        assertThat(slurmdbd.at("/storageConfig/host").asText())
                .isEqualTo(only(plan, "Instance").output("address", "the database's address"));
        assertThat(rdsParameters(plan)).contains("require_secure_transport=1");

        String folder = slurmdbd.at("/slurmdbd/volumeMounts/0/mountPath").asText();
        assertThat(slurmdbd.path("extraConf").asText()).isEqualTo("StorageParameters=SSL_CA=" + folder + "/ca.pem");
        String mounted = slurmdbd.at("/podSpec/volumes/0/configMap/name").asText();
        assertThat(Stacks.object(plan, "ConfigMap/" + mounted)
                        .json()
                        .at("/data/ca.pem")
                        .asText())
                .startsWith("-----BEGIN CERTIFICATE-----");

        Report verified = Stacks.preflight().check(plan);
        Report plain = Stacks.check(stack("database: rds"));
        assertThat(verified.findings()).isEqualTo(plain.findings());
        assertThat(verified.notChecked()).isEqualTo(plain.notChecked());
    }

    @Test
    void aDatabaseThatExistsGetsTlsOnlyWithABundle() {
        String theirs = "database: existing, host: db.example.com, password: {fromConfig: db}";
        assertThat(Stacks.values(stack(theirs)).path("accounting").has("extraConf"))
                .isFalse();
        JsonNode slurmdbd = Stacks.values(stack(theirs + ", " + BUNDLE)).path("accounting");
        assertThat(slurmdbd.path("extraConf").asText()).startsWith("StorageParameters=SSL_CA=");
        assertThat(slurmdbd.at("/storageConfig/host").asText()).isEqualTo("db.example.com");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            extraConf: PurgeJobAfter=12                 | {"extraConf":"StorageParameters=SSL_CIPHER=HIGH\\nPurgeJobAfter=12"}
            extraConf: storageparameters=SSL_CA=/a      | {"extraConf":"storageparameters=SSL_CA=/a"}
            extraConfMap: {PurgeJobAfter: 12}           | {"extraConfMap":{"PurgeJobAfter":12,"StorageParameters":"SSL_CIPHER=HIGH"}}
            extraConfMap: {StorageParameters: SSL_CA=a} | {"extraConfMap":{"StorageParameters":"SSL_CA=a"}}
            """)
    void rawSettingsNeitherTurnTlsOffNorAreLost(String raw, String sent) {
        assertThat(Stacks.values(stack("database: rds") + "values: {slurm: {accounting: {" + raw + "}}}\n")
                        .withObjectProperty("accounting")
                        .retain("extraConf", "extraConfMap"))
                .hasToString(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            database: rds, caBundle: rds.pem                        | is not a list of PEM certificates
            database: rds, caBundle: "-----BEGIN PRIVATE KEY-----"  | holds a private key
            database: mariadb, caBundle: a                          | is for RDS
            """)
    void aBundleThatCannotWorkIsRefused(String keys, String message) {
        assertThatThrownBy(() -> Stacks.plan(stack(keys))).hasMessageContaining(message);
    }
}
