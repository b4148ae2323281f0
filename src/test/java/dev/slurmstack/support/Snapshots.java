package dev.slurmstack.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.Manifests;
import java.nio.file.Path;

/** Files that the product generates and the repository keeps. {@code -Dsnapshots=update} rewrites them. */
public final class Snapshots {
    private Snapshots() {}

    public static void matches(String name, String actual) {
        matches(Path.of("src/test/resources/snapshots", name), actual);
    }

    public static void matches(Path file, String actual) {
        if ("update".equals(System.getProperty("snapshots"))) {
            TextFiles.write(file, actual);
        }
        assertThat(actual)
                .as("%s; if the change is meant, run the test with -Dsnapshots=update", file)
                .isEqualTo(TextFiles.read(file, Manifests.MOST_BYTES));
    }
}
