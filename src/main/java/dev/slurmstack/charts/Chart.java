package dev.slurmstack.charts;

import java.nio.file.Path;
import java.util.Optional;

/**
 * A chart, as Helm is told to find it.
 *
 * @param reference a name in the repository, an {@code oci://} address, or a path
 */
public record Chart(String reference, Optional<String> repository, Optional<String> version) {
    static Chart oci(String address, String version) {
        return new Chart("oci://" + address, Optional.empty(), Optional.of(version));
    }

    static Chart inRepository(String name, String repository, String version) {
        return new Chart(name, Optional.of(repository), Optional.of(version));
    }

    public static Chart at(Path path) {
        String prefix = path.isAbsolute() || path.startsWith("..") ? "" : "./";
        return new Chart(prefix + path, Optional.empty(), Optional.empty());
    }

    public boolean isLocal() {
        return repository.isEmpty() && (reference.startsWith("/") || reference.startsWith("."));
    }

    public String name() {
        String last = reference.replaceAll("/+$", "");
        return last.substring(last.lastIndexOf('/') + 1).replaceAll("(-v?[0-9]+\\.[0-9]+\\.[^/]*)?\\.tgz$", "");
    }

    boolean hasVersionOf(Chart other) {
        return version.map(Chart::bare).equals(other.version.map(Chart::bare));
    }

    static String bare(String version) {
        return version.replaceFirst("^v", "");
    }

    @Override
    public String toString() {
        return reference + version.map(text -> " " + text).orElse("");
    }
}
