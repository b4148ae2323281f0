package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.spec.Sections;
import java.util.Optional;

/** Slurm has one task prolog, so all that must reach a task's environment shares it. The user's own comes first. */
public final class TaskProlog {
    /** A relative name, so that Slurm hands the file to every node. Running workers mount it by this name for Pyxis. */
    public static final String FILE = "task-prolog-devices.sh";

    private TaskProlog() {}

    static Optional<String> of(Site site) {
        String lines = Sections.all(Feature.class)
                .map(feature -> feature.beforeEachTask(site))
                .collect(joining());
        // That script may end early, so it comes last.
        String devices = VisibleDevices.isNeeded(site) ? Scripts.body(Scripts.class, "devices-task-prolog.sh") : "";
        return Optional.of(lines + devices)
                .filter(text -> !text.isEmpty() && !site.sets("TaskProlog"))
                .map(text -> "#!/bin/sh\n" + text);
    }
}
