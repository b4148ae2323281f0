package dev.slurmstack.scaffold;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Digests;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.ToolFailure;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * This copy of slurmstack as a Maven artifact. It is on no public repository, so a project carries it.
 *
 * @param version ends in a fingerprint of the jar, because Maven never fetches one version twice
 */
record Library(String version, byte[] jar, String pom) {
    static Library ofThisProcess(String pom) {
        byte[] jar = runningJar();
        String version = Pins.SLURMSTACK_VERSION + "-" + Digests.sha256(jar).substring(0, 8);
        return new Library(
                version, jar, pom.replaceFirst("<version>[^<]*</version>", "<version>" + version + "</version>"));
    }

    /** The files of a repository that holds it alone, by their path in the project. */
    Map<String, byte[]> asRepository() {
        String stem = "repository/dev/slurmstack/slurmstack/" + version + "/slurmstack-" + version;
        Map<String, byte[]> files = new HashMap<>();
        Map.of(".jar", jar, ".pom", pom.getBytes(StandardCharsets.UTF_8)).forEach((ending, bytes) -> {
            files.put(stem + ending, bytes);
            files.put(stem + ending + ".sha1", Digests.sha1(bytes).getBytes(StandardCharsets.UTF_8));
        });
        return files;
    }

    private static byte[] runningJar() {
        Path code = Path.of(java.net.URI.create(Library.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        if (Files.isRegularFile(code)) {
            return Folders.bytes(code);
        }
        // From an IDE or a test, the classes are a folder.
        try (var sandbox = new Sandbox()) {
            Path packed = sandbox.folder("jar").resolve("slurmstack.jar");
            java.util.spi.ToolProvider.findFirst("jar")
                    .orElseThrow(() -> new ToolFailure("this Java has no jar tool: install a JDK"))
                    .run(System.err, System.err, "--create", "--file", packed.toString(), "-C", code.toString(), ".");
            return Folders.bytes(packed);
        }
    }
}
