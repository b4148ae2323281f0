package dev.slurmstack.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.feature.accounting.AccountingFeature;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Snapshots;
import dev.slurmstack.support.Stacks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class SchemaTest {
    private static final com.networknt.schema.Schema VALIDATOR = com.networknt.schema.SchemaRegistry.withDefaultDialect(
                    com.networknt.schema.SpecificationVersion.DRAFT_7)
            .getSchema(Schema.text());

    @Test
    void theShippedSchemaAndTheReferenceFollowTheRecords() throws IOException {
        Snapshots.matches(Path.of("stacks/schema.json"), Schema.text());
        Snapshots.matches(Path.of("docs/stack-file.md"), KeyTables.markdown(Files.readString(KeyTables.OUTLINE)));
    }

    @Test
    void eachKeyOfTheReferenceNeedsOneGroupAndANestedOneFollowsItsParent() throws IOException {
        String outline = Files.readString(KeyTables.OUTLINE);
        assertThatThrownBy(() -> KeyTables.markdown(outline.replace("{{keys name protect}}", "{{keys name}}")))
                .hasMessageStartingWith("The keys [protect] are in no group");
        assertThatThrownBy(() -> KeyTables.markdown(outline + "{{keys name}}")).hasMessageEndingWith("name twice.");
        assertThatThrownBy(() -> KeyTables.markdown(outline + "{{keys eks.gone}}"))
                .hasMessageEndingWith("eks.gone, which is no key.");
        assertThat(KeyTables.markdown(outline)).containsPattern("\\| `eks.vpc` \\|.*\n\\| `eks.vpc.id` \\|");
    }

    @Test
    void theClassesOfArgumentsFollowTheRecords() throws IOException {
        ArgsSources.all().forEach(Snapshots::matches);
        try (Stream<Path> files = Files.walk(Path.of("src/generated"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .as("delete those that no key causes")
                    .hasSameElementsAs(ArgsSources.all().keySet());
        }
    }

    @Test
    void everyKeyHasADescription() {
        assertThat(Stacks.yaml(Schema.text()).findValues("properties").stream().flatMap(JsonNode::valueStream))
                .hasSizeGreaterThan(150)
                .allMatch(key -> key.path("description").asText().endsWith("."));
    }

    @Test
    void aValidatorTakesWhatTheReaderTakes() {
        Samples.all()
                .forEach((name, text) -> assertThat(VALIDATOR.validate(Stacks.yaml(text)))
                        .as(name)
                        .isEmpty());
        String loose = Stacks.EKS.replace("\"1.35\"", "1.30")
                + "  a: {instanceType: c7i.large, size: 1, capacity: spot, labels: {a: true}, zone: }\naccounting:\nx-any: 1\n";
        assertThat(AccountingFeature.of(Stacks.file(loose).spec())).isPresent();
        assertThat(VALIDATOR.validate(Stacks.yaml(loose))).isEmpty();
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {
                "protec: true",
                "login: {shmSize: 16GB}",
                "login: {replicas: 101}",
                "certManager: mine",
                "users: {a: {}}",
                "storage: {Home: {efs: {}, mountPath: /a}}"
            })
    void andRefusesWhatItRefuses(String line) {
        assertThatThrownBy(() -> Stacks.file(Stacks.EKS + line)).isInstanceOf(BadInput.class);
        assertThat(VALIDATOR.validate(Stacks.yaml(Stacks.EKS + line))).isNotEmpty();
    }
}
