package dev.slurmstack.support;

import dev.slurmstack.data.Words;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The readiness Job's script, with stand-ins for the two Slurm programs that it calls. */
public final class ReadinessScript {
    private ReadinessScript() {}

    /** @param sinfo what sinfo prints; it fails if this is empty */
    public static Exec.Result run(Path folder, String sinfo, String... expected) {
        Folders.script(folder.resolve("sackd"), "#!/bin/sh\nexec sleep 30\n");
        Folders.script(
                folder.resolve("sinfo"),
                "#!/bin/sh\n" + (sinfo.isEmpty() ? "exit 1" : "echo " + Words.shellWord(sinfo)) + "\n");
        return Exec.of(List.of("bash", "src/main/resources/dev/slurmstack/plan/wait-for-slurm.sh"))
                .followedBy(List.of(expected))
                .with(Map.of(
                        "PATH",
                        folder + ":" + System.getenv("PATH"),
                        "RUNTIME_DIRECTORY",
                        folder.toString(),
                        "NAMESPACE",
                        "slurm",
                        "CONTROLLER",
                        "controller:6817",
                        "WAIT_SECONDS",
                        "0"))
                .run();
    }
}
