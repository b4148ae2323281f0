package dev.slurmstack.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.read.ManifestReader;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.slurm.Topology;
import dev.slurmstack.slurm.TopologyFaults;
import dev.slurmstack.slurm.TopologyFiles;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each parser of ours reads back what was written, and answers anything else with a value or with {@link BadInput}. */
class ParserPropertiesTest {
    private static final int ROUNDS = 1000;
    private static final List<String> AWKWARD = List.of(
            "",
            " ",
            "\n",
            "\t",
            "#",
            "\\",
            "\"",
            "'",
            ":",
            ": ",
            "-",
            "- ",
            "[",
            "]",
            "{",
            "}",
            ",",
            "=",
            "|",
            "*",
            "&",
            "!",
            "%",
            "~",
            "/",
            ".",
            "<<",
            "---",
            "{{ a }}",
            "$(a)",
            "0",
            "010",
            "1.30",
            "1e3",
            "0x1F",
            "99999999999999999999",
            "true",
            "no",
            "null",
            "é",
            "😀",
            "Gi",
            "a");

    private final Random random = new Random(Long.getLong("seed", 1));

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String awkward() {
        return IntStream.range(0, random.nextInt(4))
                .mapToObj(piece -> any(AWKWARD))
                .collect(Collectors.joining());
    }

    private String mutated(String text) {
        int at = random.nextInt(text.length() + 1);
        return text.substring(0, at) + awkward() + text.substring(Math.min(text.length(), at + random.nextInt(4)));
    }

    private void survivesDamage(String sound, Consumer<String> parser) {
        String damaged = mutated(random.nextBoolean() ? sound : mutated(sound));
        try {
            parser.accept(damaged);
        } catch (BadInput refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        } catch (RuntimeException crash) {
            throw new AssertionError("crashed on: " + damaged, crash);
        }
    }

    private static void always(Runnable property) {
        IntStream.range(0, ROUNDS).forEach(round -> property.run());
    }

    private JsonNode tree(int depth) {
        int children = random.nextInt(4);
        return switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0 -> TextNode.valueOf(awkward());
            case 1 -> Json.number(random.nextInt());
            case 2 -> BooleanNode.valueOf(random.nextBoolean());
            case 3 ->
                Json.arr(Stream.generate(() -> tree(depth - 1)).limit(children).toArray());
            default ->
                Json.obj(Stream.generate(() -> List.of(awkward(), tree(depth - 1)))
                        .limit(children)
                        .flatMap(List::stream)
                        .toArray());
        };
    }

    @Test
    void yamlAndJson() {
        always(() -> {
            JsonNode tree = Json.obj("a", tree(3));
            for (String text : List.of(YamlWriter.write(tree), tree.toPrettyString())) {
                assertThat(Json.parse("f", text)).as(text).isEqualTo(tree);
                survivesDamage(text, damaged -> Json.parse("f", damaged));
            }
        });
    }

    @Test
    void hostlists() {
        always(() -> {
            int start = random.nextInt(120);
            String format = any(List.of("n%d", "n%03d", "r1n%d", "%d", "a-%02d"));
            List<String> names = IntStream.range(start, start + 30)
                    .filter(number -> random.nextInt(8) > 0)
                    .mapToObj(format::formatted)
                    .toList();
            String text = String.join(",", Hostlist.compress(names));
            assertThat(Hostlist.parse(text).names()).isEqualTo(names);
            survivesDamage(text, Hostlist::parse);
        });
    }

    @Test
    void settingsOfSlurmConf() {
        // One plan holds them all, because a plan for each takes a minute.
        Map<String, String> values = new TreeMap<>();
        always(() -> values.put("Key" + values.size(), "v" + awkward().replaceAll("[\n\t\"]", "") + "v"));
        String conf = Stacks.values(Json.merge(Stacks.yaml(Stacks.EKS), Json.obj("slurmConf", values))
                        .toString())
                .at("/controller/extraConf")
                .asText();
        assertThat(ConfLine.parseAll(conf))
                .map(ConfLine::settings)
                .containsAll(values.entrySet().stream()
                        .map(value -> List.of(new ConfLine.Setting(value.getKey(), value.getValue())))
                        .toList());
        List<String> lines = conf.lines().toList();
        always(() -> survivesDamage(any(lines) + "\n" + any(lines), ConfLine::parseAll));
    }

    @Test
    void topologyFiles() {
        always(() -> {
            int nodes = 1 + random.nextInt(40);
            String hosts = Hostlist.range("n", nodes);
            String conf = "SwitchName=leaf Nodes=" + hosts + "\nSwitchName=top Switches=leaf\n";
            String yaml = "- topology: default\n  tree:\n    switches:\n    - {switch: leaf, nodes: '" + hosts
                    + "'}\n    - {switch: top, children: leaf}\n";
            Topology read = TopologyFiles.readConf(conf, Topology.Kind.TREE);
            assertThat(read.leavesByNode()).hasSize(nodes);
            assertThat(TopologyFiles.readYaml(yaml)).containsExactly(read);
            survivesDamage(
                    conf,
                    damaged -> TopologyFaults.of(
                            TopologyFiles.readConf(damaged, any(List.of(Topology.Kind.TREE, Topology.Kind.BLOCK))),
                            SlurmVersion.DYNAMIC_TOPOLOGY,
                            node -> true));
            survivesDamage(yaml, TopologyFiles::readYaml);
        });
    }

    @Test
    void quantitiesTaintsAndRanges() {
        always(() -> {
            long bytes = (long) random.nextInt(5000) << 10 * random.nextInt(5);
            String quantity = Resources.format(Resources.MEMORY, bytes);
            assertThat(Quantity.parse(quantity).units()).isEqualTo(bytes);
            survivesDamage(quantity, damaged -> Quantity.parse(damaged).millis());

            var taint =
                    new Taint(any(List.of("a", "example.com/b")), any(List.of("", "010", "c.d")), any(Taint.EFFECTS));
            assertThat(Taint.parse(taint.toString())).isEqualTo(taint);
            survivesDamage(taint.toString(), Taint::parse);

            int prefix = 1 + random.nextInt(32);
            var range = new Cidr(random.nextLong(1L << prefix) << 32 - prefix, prefix);
            assertThat(Cidr.parse(range.toString())).isEqualTo(range);
            survivesDamage(range.toString(), Cidr::parse);
        });
    }

    @Test
    void theAgentsTable() {
        always(() -> {
            var row = new AgentRow(
                    Map.of("a/b", any(List.of("", "c"))),
                    any(List.of(List.of("leaf"), List.of("top", "leaf"))),
                    any(List.of("", "top")),
                    any(List.of(List.of(), List.of("x", "y"))),
                    random.nextInt(99));
            assertThat(AgentRow.read(AgentRow.table(List.of(row)))).containsExactly(row);
            survivesDamage(AgentRow.table(List.of(row)), AgentRow::read);
        });
    }

    @Test
    void stackFilesThroughToTheirPlan() {
        List<String> samples = List.copyOf(Samples.all().values());
        samples.forEach(text -> assertThat(
                        Stacks.file(YamlWriter.write(Stacks.yaml(text))).spec())
                .isEqualTo(Stacks.file(text).spec()));
        always(() -> survivesDamage(any(samples), Stacks::plan));
    }

    @Test
    void manifestsThroughToTheirVerdict() {
        List<String> cases = Folders.list(Path.of("src/test/resources/cases")).stream()
                .filter(Files::isDirectory)
                .map(one -> Stream.of("nodes.yaml", "bad.yaml")
                        .map(name -> TextFiles.read(one.resolve(name), TextFiles.MEBIBYTE))
                        .collect(Collectors.joining("\n---\n")))
                .toList();
        assertThat(cases).isNotEmpty();
        always(() -> survivesDamage(any(cases), damaged -> {
            var model = new ModelBuilder();
            ManifestReader.read("f", damaged, model);
            Judge.judge(model, PolicyConfig.DEFAULTS);
        }));
    }
}
