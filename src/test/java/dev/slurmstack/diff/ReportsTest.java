package dev.slurmstack.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Markdown;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.Prices;
import dev.slurmstack.policy.rules.Finding;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Snapshots;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
    private static final String PROD = Stacks.text("prod");
    private static final String HOSTILE =
            "a|b`c<img src=x>[l](http://e.example)**b**\"];click b0 @team #1 $x$ \u001b[2J\n# h\n```%%{init:{}}%%\\";

    private static StackDiff growth() {
        return Diffs.of(PROD.replace("size: 64", "size: 2"), PROD);
    }

    private static String withPool(String pool) {
        return Stacks.EKS + "  gpu: {" + pool + "}\n";
    }

    @Test
    void theDocsHoldTheReportForGrowingProd() {
        Snapshots.matches(Path.of("docs/diff-example.md"), """
                # Example: growing `prod` from 2 to 64 nodes

                The output of `./slurmstack diff --format markdown`, from `stacks/prod.yaml` with `size: 2` to that file as it is.
                A test generates this page.

                ---

                """ + MarkdownReport.of(growth()) + "\n");
    }

    @Test
    void sizeAndCostFollowThePriceList() {
        ObjectNode json = JsonReport.of(growth());
        assertThat(json.at("/totals/change").toString())
                .isEqualTo(
                        "{\"nodes\":62,\"accelerators\":496,\"vcpus\":11904,\"usdPerHour\":3412.48,\"usdPerMonth\":2491110.40}");
        assertThat(json.at("/totals/after/accelerators").asInt()).isEqualTo(512 + 64);
        assertThat(TextReport.of(growth())).contains("+$3,412.48", "us-east-1 on 2026-07-20", "Capacity Block");
    }

    @Test
    void whatHasNoPriceIsUnknownAndSoIsItsSum() {
        StackDiff unlisted = Diffs.of(
                withPool("instanceType: p5e.48xlarge, size: 1"), withPool("instanceType: p5e.48xlarge, size: 2"));
        for (StackDiff diff : List.of(
                unlisted, Diffs.of(Stacks.text("npu"), Stacks.text("npu").replace("cn[001-016]", "cn[001-020]")))) {
            assertThat(JsonReport.of(diff).path("totals").findValuesAsText("usdPerHour"))
                    .containsExactly("unknown", "unknown", "unknown");
            assertThat(TextReport.of(diff) + MarkdownReport.of(diff))
                    .contains("unknown", "No price is known")
                    .doesNotContain("$0.00");
        }
        String beside =
                withPool("instanceType: p5e.48xlarge, size: 1") + "  trn: {instanceType: trn1.32xlarge, size: 4}";
        assertThat(JsonReport.of(Diffs.of(beside, beside.replace("size: 4", "size: 8")))
                        .path("totals")
                        .findValuesAsText("usdPerHour"))
                .containsExactly("unknown", "unknown", "86.00");
        assertThat(new Money(Prices.perHour(InstanceType.parse("t4g.nano"))).text(1))
                .isEqualTo("$0.0042");
    }

    @Test
    void findingsAreNewOrFixedAndOldOnesAreNeither() {
        String placed = Stacks.text("npu");
        String unplaced = Stacks.without("placement", placed);
        assertThat(Diffs.of(placed, unplaced).newFindings()).map(Finding::rule).contains("pod-placement");
        assertThat(Diffs.of(placed, unplaced).fails()).isTrue();
        assertThat(Diffs.of(unplaced, placed).fixedFindings())
                .map(Finding::rule)
                .contains("pod-placement");
        assertThat(Diffs.of(unplaced, placed).newFindings()).isEmpty();
        assertThat(Diffs.of(unplaced, unplaced.replace("64Gi", "32Gi")).newFindings())
                .isEmpty();
    }

    @Test
    void noValueOfASecretOrASettingIsShown() {
        String template = Stacks.EKS
                + "sssd: {conf: 'pw=%1$s'}\nslurmConf: {AccountingStoragePass: %1$s}\nlogin: {values: {login: {env: [{name: T, value: %1$s}]}}}\n";
        StackDiff diff = Diffs.of(template.formatted("hunter1"), template.formatted("hunter2"));
        assertThat(diff.changes()).hasSize(3);
        assertThat(TextReport.of(diff) + MarkdownReport.of(diff) + JsonReport.of(diff))
                .doesNotContain("hunter");
    }

    @Test
    void textStaysTextInMarkdown() {
        var tables = List.of(org.commonmark.ext.gfm.tables.TablesExtension.create());
        String html = org.commonmark.renderer.html.HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(org.commonmark.parser.Parser.builder()
                        .extensions(tables)
                        .build()
                        .parse(Markdown.table(List.of(List.of("h"), List.of(Markdown.text(HOSTILE))), "---")));
        String cell = html.replaceFirst("(?s).*<td>(.*)</td>.*", "$1");
        assertThat(cell).doesNotContain("<", "@team", "#1", "://");
        assertThat(org.apache.commons.text.StringEscapeUtils.unescapeHtml4(cell).replace("\u2060", ""))
                .isEqualTo(Words.oneLine(HOSTILE));
    }

    /** 1,000 hosts under 250 leaves, beside 40 pools. */
    private static String large() {
        ObjectNode switches = Json.obj();
        IntStream.range(0, 250)
                .forEach(leaf ->
                        switches.set("leaf" + leaf, Json.obj("nodes", "cn[" + leaf * 4 + "-" + (leaf * 4 + 3) + "]")));
        IntStream.range(0, 10)
                .forEach(spine -> switches.set(
                        "end_" + spine,
                        Json.obj(
                                "switches",
                                IntStream.range(0, 25)
                                        .mapToObj(leaf -> "leaf" + (spine * 25 + leaf))
                                        .toList())));
        ObjectNode stack = (ObjectNode)
                Stacks.yaml(
                        Stacks.EKS
                                + "controller: {address: a.example}\nexternalNodes: {metal: {names: 'cn[0-999]', cpus: 8, memory: 8Gi}}\n");
        IntStream.range(0, 40)
                .forEach(pool ->
                        stack.withObject("/pools").set("p" + pool, Json.obj("instanceType", "c7i.large", "size", 1)));
        return stack.set("topology", Json.obj("switches", switches)).toString();
    }

    @Test
    void aLargeStackFoldsWithoutLosingANodeAndFitsInAComment() {
        StackDiff diff = Diffs.of(large(), large().replace("c7i.large", "c7i.xlarge"));
        Box picture = Picture.of(diff.latest(), diff.bill().groups());
        assertThat(picture.size()).isBetween(10, 30);
        assertThat(picture.nodes()).isEqualTo(1042);
        assertThat(MarkdownReport.of(diff))
                .hasSizeLessThan(60_000)
                .contains("more. The text and JSON formats list them all.");
    }

    @Test
    void mermaidItselfParsesEveryPicture(@TempDir Path folder) throws IOException {
        Path node = RealParts.TOOLS.onPath("node").orElseGet(() -> {
            Path prefix = RealParts.TOOLS.cache().resolve("tools/nodejs");
            RealParts.TOOLS.install(prefix, List.of("nodejs=26.10.0"), System.err::println);
            return prefix.resolve("bin/node");
        });
        Path mermaid = TextFiles.write(
                folder.resolve("mermaid.js"),
                TextFiles.resource(getClass(), "/META-INF/resources/webjars/mermaid/11.14.0/dist/mermaid.min.js"));
        String hostile = ((ObjectNode) Stacks.yaml(Stacks.text("npu")))
                .set("existing", Json.obj("context", Words.oneLine(HOSTILE), "namespace", "hpc"))
                .toString();
        List<String> reports = new ArrayList<>(List.of(
                Files.readString(Path.of("docs/diff-example.md")),
                MarkdownReport.of(Diffs.of(PROD, Stacks.text("dev").replace("name: dev", "name: prod")))));
        Stream.concat(Samples.all().values().stream(), Stream.of(large(), hostile))
                .forEach(text ->
                        reports.add(MarkdownReport.of(new StackDiff(Optional.empty(), Diffs.side(text), false))));
        List<String> pictures = new ArrayList<>(reports.stream()
                .map(report -> report.replaceFirst("(?s).*```mermaid\n(.*)```.*", "$1"))
                .toList());
        List<String> expected = new ArrayList<>(pictures.stream()
                .map(picture -> picture.lines().count() - 3 + " boxes")
                .toList());
        pictures.add("flowchart LR\n  a[\"b\"c\"]\n");
        expected.add("refused");

        Exec.Result result = Exec.of(node, "src/test/resources/parse-mermaid.cjs", mermaid.toString())
                .reading(Json.arr(pictures.toArray()).toString())
                .run();
        assertThat(result.out().lines()).as(result.err()).containsExactlyElementsOf(expected);
    }
}
