package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Snapshots;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the pinned charts read, and what their switches do, from the charts themselves. */
@org.junit.jupiter.api.Tag("charts")
class RealValuesTest {
    /** The chart that is at hand may be of another version than the pin, so we claim nothing of its values. */
    private static final List<Profile> PROFILES = Profiles.ALL.stream()
            .filter(profile -> !profile.chart().equals(Pins.NEURON_PLUGIN))
            .toList();

    @TempDir
    Path folder;

    private Path unpacked(Chart chart) {
        Path found = Path.of(RealParts.charts().directory().resolve(chart).reference());
        if (Files.isDirectory(found)) {
            return found;
        }
        assertThat(Exec.of(List.of("tar", "xzf", found.toString(), "-C", folder.toString()))
                        .run()
                        .status())
                .isZero();
        return folder.resolve(chart.name());
    }

    private static JsonNode read(Path file) {
        return Json.parse(file.toString(), TextFiles.read(file, TextFiles.MEBIBYTE) + "\nend-of-file: true\n");
    }

    @Test
    void theTableOfKnownValuesIsTheChartsOwn() throws IOException {
        var table = new StringBuilder();
        for (Profile profile : PROFILES) {
            Path chart = unpacked(profile.chart());
            List<String> used;
            try (Stream<Path> files = Files.walk(chart.resolve("templates"))) {
                used = files.filter(Files::isRegularFile)
                        .flatMap(file -> Pattern.compile("\\.Values((\\.\\w+)*)")
                                .matcher(TextFiles.read(file, 8 * TextFiles.MEBIBYTE))
                                .results())
                        .map(match -> match.group(1))
                        .toList();
            }
            ObjectNode values = Json.overlay(read(chart.resolve("values.yaml"))).without("end-of-file");
            // A chart's dependencies have values of their own.
            Set<String> open = new HashSet<>(Set.of("global", "tags"));
            read(chart.resolve("Chart.yaml"))
                    .path("dependencies")
                    .forEach(other -> open.add(
                            other.path("alias").asText(other.path("name").asText())));
            open.forEach(values::putNull);
            rows(profile.chart().name(), "", values, used, table);
        }
        Snapshots.matches(Path.of("src/main/resources/dev/slurmstack/charts/known-values.tsv"), table.toString());
    }

    private static void rows(String chart, String path, JsonNode values, List<String> used, StringBuilder table) {
        if (!values.isObject() || values.isEmpty() || !path.isEmpty() && used.contains(path)) {
            return;
        }
        SortedSet<String> keys = new TreeSet<>(Json.sorted(values).keySet());
        used.stream()
                .filter(one -> one.startsWith(path + "."))
                .forEach(one -> keys.add(one.substring(path.length() + 1).split("\\.")[0]));
        table.append(String.join("\t", chart, path.replaceFirst("^\\.", ""), String.join(" ", keys)))
                .append('\n');
        keys.forEach(key -> rows(chart, path + "." + key, values.path(key), used, table));
    }

    private static Stream<String> switches(JsonNode values, String path) {
        return values.isBoolean()
                ? Stream.of(path)
                : values.propertyStream().flatMap(field -> switches(field.getValue(), path + "." + field.getKey()));
    }

    private static List<String> workloads(Rendering rendering) {
        return rendering.objects().stream()
                .filter(object -> object.spec().has("template")
                        && !object.spec().path("external").asBoolean())
                .map(KubeObject::ref)
                .sorted()
                .toList();
    }

    /** Otherwise a check without the chart would pass a stack whose pods are others. */
    @Test
    void aSwitchThatAddsOrRemovesPodsIsFollowedOrNotChecked() {
        List<String> missed = new ArrayList<>();
        Stream.of("dev", "prod")
                .flatMap(name -> Stacks.plan(Stacks.text(name)).releases().stream())
                .filter(release ->
                        PROFILES.stream().anyMatch(profile -> profile.chart().equals(release.chart())))
                .collect(toMap(Release::name, release -> release, (first, second) -> second))
                .forEach((name, release) -> {
                    ObjectNode all = Json.merge(
                                    read(unpacked(release.chart()).resolve("values.yaml")), release.values())
                            .without("end-of-file");
                    switches(all, "").map(path -> path.substring(1)).forEach(path -> {
                        int dot = path.lastIndexOf('.');
                        ObjectNode flip = Json.nest(
                                path.substring(0, Math.max(dot, 0)),
                                obj(path.substring(dot + 1), !Json.at(all, path).asBoolean()));
                        var flipped = new Release(
                                name, release.namespace(), release.chart(), Json.merge(release.values(), flip));
                        Rendering real = RealParts.charts().render(flipped, "1.35");
                        Rendering ours = ChartRenderer.PROFILES_ONLY.render(flipped, "1.35");
                        if (real.basis() == Rendering.Basis.HELM
                                && ours.gaps().isEmpty()
                                && !workloads(real).equals(workloads(ours))) {
                            missed.add(name + " " + flip);
                        }
                    });
                });
        assertThat(missed).isEmpty();
    }
}
