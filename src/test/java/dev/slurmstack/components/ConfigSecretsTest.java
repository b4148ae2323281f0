package dev.slurmstack.components;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Stacks;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigSecretsTest {
    /** Both words stand in the release's values: one as a Secret's key, and one as the database's user. */
    @ParameterizedTest
    @ValueSource(strings = {"password", "slurm"})
    void aSecretReachesItsSecretAndNoValueThatEqualsItsKey(String key) {
        Plan plan = Stacks.plan(Stacks.EKS
                + "accounting: {database: existing, host: db.example.com, password: {fromConfig: " + key + "}}\n");
        List<SentResource> sent = Registered.of(plan);
        assertThat(Registered.ofType(sent, "Release"))
                .allSatisfy(release -> assertThat(release.inputs().toString()).doesNotContain("stand-in"));
        JsonNode storage = Registered.inputs(sent, "Release/t-slurm-release").at("/values/accounting/storageConfig");
        assertThat(List.of(
                        storage.path("username").asText(),
                        storage.at("/passwordKeyRef/key").asText()))
                .containsExactly("slurm", "password");
        assertThat(Registered.inputs(sent, "Secret/t-database-password").toString())
                .contains("c3RhbmQtaW4=");
    }
}
