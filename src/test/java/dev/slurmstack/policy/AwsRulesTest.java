package dev.slurmstack.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.read.ResourceReader;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Stacks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case of {@code aws-rules.yaml} changes a sound program that uses nothing of ours, and lists the verdicts. */
class AwsRulesTest {
    private static final JsonNode FILE = Stacks.yaml(TextFiles.resource(AwsRulesTest.class, "/aws-rules.yaml"));

    static Stream<String> cases() {
        return Json.sorted(FILE.path("cases")).keySet().stream();
    }

    static String expected() {
        return FILE.findValues("expect").toString();
    }

    /** As in a first preview, when only dependencies tell what refers to what, and as later, when ids do. */
    @ParameterizedTest
    @MethodSource("cases")
    void verdicts(String name) {
        JsonNode given = FILE.path("cases").path(name);
        for (boolean firstPreview : List.of(true, false)) {
            var model = new ModelBuilder();
            ResourceReader.read(
                    Json.merge(FILE.path("sound"), given.path("change"))
                            .propertyStream()
                            .map(entry -> resource(entry.getKey(), Json.merge(entry.getValue()), firstPreview))
                            .toList(),
                    ChartRenderer.PROFILES_ONLY,
                    model);
            Report report = Judge.judge(model, PolicyConfig.DEFAULTS);
            assertThat(Checks.summary(report))
                    .as(report.text())
                    .containsExactlyInAnyOrderElementsOf(Json.texts(given.path("expect")));
            assertThat(report.text()).contains(given.path("says").asText());
        }
    }

    /** A text such as {@code $subnet} is an output of that resource. */
    private static SentResource resource(String name, ObjectNode inputs, boolean firstPreview) {
        String type = inputs.remove("is").asText();
        Map<String, List<String>> dependencies = new HashMap<>();
        inputs.properties()
                .forEach(input -> dependencies.put(
                        input.getKey(),
                        Pattern.compile("\\$(\\w+)")
                                .matcher(input.getValue().toString())
                                .results()
                                .map(found -> found.group(1))
                                .filter(other -> firstPreview || other.equals("cluster"))
                                .toList()));
        JsonNode sent = Json.mapTexts(
                inputs,
                text -> !text.startsWith("$") ? text : firstPreview ? Unknown.VALUE : "id-" + text.substring(1));
        return new SentResource(name, type, name, firstPreview ? "" : "id-" + name, (ObjectNode) sent, dependencies);
    }
}
