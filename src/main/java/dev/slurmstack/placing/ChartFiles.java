package dev.slurmstack.placing;

import static dev.slurmstack.data.Json.obj;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Yaml;
import dev.slurmstack.data.YamlReader;
import dev.slurmstack.tools.Folders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The files of a chart that say which values it reads, by their paths in it. Helm has loaded the chart before. */
record ChartFiles(SortedMap<String, byte[]> files) {
    private static final Pattern TELLING =
            Pattern.compile("(charts/[^/]+/)*((Chart|values|requirements)\\.yaml|templates/.+|charts/[^/]+\\.tgz)");

    /** @param chart a folder or an archive */
    static ChartFiles read(Path chart) {
        if (!Files.isDirectory(chart)) {
            return unpack(Folders.bytes(chart));
        }
        SortedMap<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(chart, FileVisitOption.FOLLOW_LINKS)) {
            all.filter(Files::isRegularFile)
                    .filter(file ->
                            TELLING.matcher(chart.relativize(file).toString()).matches())
                    .forEach(file -> files.put(chart.relativize(file).toString(), Folders.bytes(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ChartFiles(files);
    }

    private static ChartFiles unpack(byte[] archive) {
        SortedMap<String, byte[]> files = new TreeMap<>();
        try (var tar = new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(archive)))) {
            for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String inChart = entry.getName().substring(entry.getName().indexOf('/') + 1);
                if (entry.isFile() && TELLING.matcher(inChart).matches()) {
                    files.put(inChart, tar.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ChartFiles(files);
    }

    JsonNode defaults() {
        return yaml("values.yaml");
    }

    Stream<String> templates() {
        return under("templates/").files.values().stream().map(bytes -> new String(bytes, UTF_8));
    }

    /** By the key under which each gets its values: its name, or each of its aliases. */
    SortedMap<String, ChartFiles> subcharts() {
        List<JsonNode> dependencies = Stream.of("Chart.yaml", "requirements.yaml")
                .flatMap(file -> Json.items(yaml(file).path("dependencies")).stream())
                .toList();
        SortedMap<String, ChartFiles> subcharts = new TreeMap<>();
        under("charts/").files.keySet().stream()
                .map(path -> "charts/" + path.split("/")[0])
                .distinct()
                .map(path -> files.containsKey(path) ? unpack(files.get(path)) : under(path + "/"))
                .forEach(chart -> {
                    String name = Json.text(chart.yaml("Chart.yaml").path("name"));
                    List<String> keys = dependencies.stream()
                            .filter(dependency ->
                                    Json.text(dependency.path("name")).equals(name))
                            .map(dependency -> Json.text(dependency.path("alias"), name))
                            .toList();
                    (keys.isEmpty() ? List.of(name) : keys).forEach(key -> subcharts.put(key, chart));
                });
        return subcharts;
    }

    private ChartFiles under(String folder) {
        SortedMap<String, byte[]> inside = new TreeMap<>();
        files.subMap(folder, folder + Character.MAX_VALUE)
                .forEach((path, bytes) -> inside.put(path.substring(folder.length()), bytes));
        return new ChartFiles(inside);
    }

    private JsonNode yaml(String name) {
        try {
            return YamlReader.documents(name, new String(files.getOrDefault(name, new byte[0]), UTF_8)).stream()
                    .findFirst()
                    .map(Yaml::toJson)
                    .orElse(obj());
        } catch (BadInput e) {
            // Helm takes more than we do, such as a key that stands twice. The templates still tell.
            return obj();
        }
    }
}
