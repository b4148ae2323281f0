package dev.slurmstack.scaffold;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.spec.Schema;
import dev.slurmstack.tools.Folders;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of a project that uses the library. */
public final class NewProject {
    /** The build copies these from our own root, so a new project has the very files that are tested here. */
    private static final List<String> SHARED = List.of(
            "slurmstack",
            "mvnw",
            ".mvn/wrapper/maven-wrapper.properties",
            "policies/PulumiPolicy.yaml",
            "policies/mvn-launcher",
            ".github/actions/tools/action.yml",
            ".github/workflows/pull-request.yml",
            ".github/workflows/comment.yml",
            ".github/workflows/pulumi.yml",
            ".github/workflows/deploy.yml",
            ".github/workflows/drift.yml",
            ".github/workflows/images.yml",
            "images/efa/Dockerfile",
            "images/efa/install.sh",
            "images/neuron/Dockerfile",
            "images/neuron/install.sh");

    /** By their place in the project. */
    private static final Map<String, String> TEMPLATES = Map.of(
            "pom.xml", "pom.xml",
            ".mvn/maven.config", "maven.config",
            ".gitignore", "gitignore",
            ".github/workflows/test.yml", "test.yml",
            "README.md", "README.md",
            "Pulumi.yaml", "Pulumi.yaml",
            "Pulumi.dev.yaml", "Pulumi.dev.yaml",
            "stacks/dev.yaml", "dev.yaml",
            "policies/config.json", "config.json",
            "src/main/java/cluster/Main.java", "Main.java.txt");

    private NewProject() {}

    /**
     * Says how many files it wrote.
     *
     * @throws BadInput with nothing written, if one of them is there already
     */
    public static int write(Path folder) {
        return write(folder, Optional.empty());
    }

    /** @param stack the text of its stack file, in place of the example */
    public static int write(Path folder, Optional<String> stack) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInput(folder.toString(), 0, "is a file, and a folder is needed");
        }
        SortedMap<String, byte[]> files = files(nameOf(folder));
        stack.ifPresent(text -> files.put("stacks/dev.yaml", text.getBytes(StandardCharsets.UTF_8)));
        List<String> taken = files.keySet().stream()
                .filter(name -> isTaken(folder, Path.of(name)))
                .toList();
        if (!taken.isEmpty()) {
            throw new BadInput(
                    folder.toString(),
                    0,
                    "has " + Words.some(taken)
                            + " already, so nothing was written. Move them away, or choose another folder.");
        }
        files.forEach((name, bytes) -> write(folder.resolve(name), bytes));
        return files.size();
    }

    private static boolean isTaken(Path folder, Path file) {
        return Files.exists(folder.resolve(file), java.nio.file.LinkOption.NOFOLLOW_LINKS)
                || Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent)
                        .map(folder::resolve)
                        .anyMatch(Files::isRegularFile);
    }

    /** Two Pulumi projects of one name would share their stacks. */
    private static String nameOf(Path folder) {
        String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        // A project's name is also the namespace of its config, and these belong to others.
        return name.matches("[a-z].{0,60}") && !name.matches("aws|kubernetes|pulumi|true|false|null|yes|no|on|off|y|n")
                ? name
                : "slurm-cluster";
    }

    private static SortedMap<String, byte[]> files(String name) {
        Library library = Library.ofThisProcess(resource("shared/pom.xml"));
        Map<String, String> texts = new HashMap<>(Map.of("stacks/schema.json", Schema.text()));
        SHARED.forEach(file -> texts.put(file, resource("shared/" + file)));
        TEMPLATES.forEach((file, template) ->
                texts.put(file, resource(template).replace("@NAME@", name).replace("@VERSION@", library.version())));
        SortedMap<String, byte[]> files = new TreeMap<>(library.asRepository());
        texts.forEach((file, text) -> files.put(file, text.getBytes(StandardCharsets.UTF_8)));
        return files;
    }

    private static String resource(String name) {
        return TextFiles.resource(NewProject.class, name);
    }

    private static void write(Path file, byte[] bytes) {
        if (bytes[0] == '#' && bytes[1] == '!') {
            Folders.script(file, new String(bytes, StandardCharsets.UTF_8));
        } else {
            TextFiles.write(file, bytes);
        }
    }
}
