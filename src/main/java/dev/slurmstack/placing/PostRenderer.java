package dev.slurmstack.placing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.slurmstack.charts.PostRender;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.tools.Folders;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The program that Helm pipes a release's manifests through. Its argument is the release's description. */
public final class PostRenderer {
    private static final Pattern BETWEEN_DOCUMENTS = Pattern.compile("(?m)^(?=---\\s*$)");

    private PostRenderer() {}

    public static void main(String[] arguments) throws IOException {
        String manifests = TextFiles.read("Helm's manifests", System.in, Manifests.MOST_BYTES);
        System.out.write(filter(PostRender.read(arguments[0]), manifests).getBytes(UTF_8));
        System.out.flush();
    }

    /** A document that needs no change stays as Helm wrote it. */
    static String filter(PostRender render, String manifests) {
        return BETWEEN_DOCUMENTS
                .splitAsStream(manifests)
                .map(document -> {
                    List<KubeObject> objects = Manifests.read("Helm's manifests", document).stream()
                            .map(Manifests.Located::object)
                            .toList();
                    List<KubeObject> placed =
                            objects.stream().map(render::applied).toList();
                    return placed.equals(objects)
                            ? document
                            : placed.stream()
                                    .map(object -> "---\n" + YamlWriter.write(object.json()))
                                    .collect(joining());
                })
                .collect(joining());
    }

    /** Writes the script that the release names, if it names one. It runs this class as this process has it. */
    public static void install(PostRender render, Path project) {
        render.script()
                .ifPresent(script -> Folders.script(
                        project.resolve(script),
                        Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java")
                                                .toString(),
                                        "-cp",
                                        classPath(),
                                        PostRenderer.class.getName(),
                                        render.description().orElseThrow())
                                .map(Words::shellWord)
                                .collect(joining(" ", "#!/bin/sh\nexec ", "\n"))));
    }

    /** Maven runs a Pulumi program in a class loader of its own. */
    private static String classPath() {
        return PostRenderer.class.getClassLoader() instanceof URLClassLoader loader
                ? Arrays.stream(loader.getURLs())
                        .map(url -> Path.of(URI.create(url.toString())).toString())
                        .collect(joining(File.pathSeparator))
                : System.getProperty("java.class.path");
    }
}
