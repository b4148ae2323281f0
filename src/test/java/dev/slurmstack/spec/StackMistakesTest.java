package dev.slurmstack.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case of {@code stack-mistakes.yaml} gives exactly the findings that it lists. */
class StackMistakesTest {
    private static final String STACK = Stacks.EKS + "  cpu: {instanceType: c7i.2xlarge, size: 2}\n";
    private static final JsonNode CASES =
            Stacks.yaml(TextFiles.read(Path.of("src/test/resources/stack-mistakes.yaml"), TextFiles.MEBIBYTE));

    static Stream<String> cases() {
        return Json.sorted(CASES).keySet().stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void findings(String name) {
        JsonNode given = CASES.path(name);
        String start = given.has("eks") ? STACK.replaceFirst("eks: .*", "eks: " + given.path("eks")) : STACK;
        Report report = Stacks.check(start + given.path("add").asText() + "\n");
        assertThat(Checks.summary(report))
                .as(report.text())
                .containsExactlyInAnyOrderElementsOf(Json.texts(given.path("expect")));
        assertThat(report.text()).contains(given.path("says").asText());
    }

    @Test
    void aTabMayPartTokensAndStaysInAText() {
        StackSpec spec = Stacks.file(STACK + "prolog: |\t# why\n  a\tb\nepilog:\t\"c\td\"\t# why\n")
                .spec();
        assertThat(spec.prolog()).contains("a\tb\n");
        assertThat(spec.epilog()).contains("c\td");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u00a0\u00a0gpu: {instanceType: g6e.xlarge, size: 1}", "login:\u00a0{replicas: 1}"})
    void aNoBreakSpaceIsNamed(String line) {
        assertThatThrownBy(() -> Stacks.file(STACK + line + "\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("no-break space");
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.256", "10.0.1", "a..example.com"})
    void whatIsNoAddressIsRefused(String address) {
        assertThatThrownBy(() -> Stacks.file(STACK + "controller: {address: " + address + "}\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("controller.address: \"" + address + "\" is not allowed");
    }

    @ParameterizedTest
    @CsvSource({"public, true", "internal, false", "classic, false"})
    void aPublicNetworkLoadBalancerNeedsASystemPoolInItsZones(String kind, boolean advised) {
        String stack = STACK.replace("role: system,", "role: system, zone: us-east-1c,")
                + "login: {allowedCidrs: [10.0.0.0/24], loadBalancer: " + kind + "}\n";
        assertThat(Stacks.check(stack).text().contains("every system node is in us-east-1c"))
                .isEqualTo(advised);
    }
}
