package dev.slurmstack.policy.rules;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Reference;
import dev.slurmstack.policy.model.Workload;

/** Whether anything could put a file into a container. An image is known only by its name, so that is never certain. */
record Supplies(Workload workload, Container container, ObjectLookup lookup) {
    /** @param path absolute, or the name of a file in one of Slurm's own folders */
    boolean mayHave(String path) {
        String name = path.replaceFirst(".*/", "");
        return !Slinky.isStock(container.image()) || isMounted(path, name) || isInAScript(name);
    }

    private boolean isMounted(String path, String name) {
        return container.mounts().stream()
                .map(Container::pathOf)
                .anyMatch(mount -> path.startsWith("/")
                        ? (path + "/").startsWith(mount + "/")
                        : mount.endsWith("/" + name) || mount.matches(".*/lib.*/slurm.*"));
    }

    /** A step before the daemon may install it. Slurm's own files name it too, and install nothing. */
    private boolean isInAScript(String name) {
        String stem = name.replaceFirst("^spank_", "").replaceFirst("\\.[a-z]+$", "");
        return container.words().stream().anyMatch(word -> word.contains(stem))
                || Reference.ofVolumes(workload.pod())
                        .flatMap(source -> lookup.find(workload.namespace(), source.kind(), source.name()).stream())
                        .flatMap(item -> Json.textMap(item.object().json().path("data")).entrySet().stream())
                        .anyMatch(file -> !file.getKey().endsWith(".conf")
                                && file.getValue().contains(stem));
    }
}
