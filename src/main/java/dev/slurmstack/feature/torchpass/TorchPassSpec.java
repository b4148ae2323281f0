package dev.slurmstack.feature.torchpass;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.List;
import java.util.Optional;

/** The wiring for TorchPass. It has no public image, so all that is its own comes from the user. */
public record TorchPassSpec(
        @Key("Without this, the rest of the section has no effect.")
        boolean enabled,

        @Key(
                value =
                        "Runs as an init container on login and workers, and fills /opt/torchpass. Give this or `fetch`.",
                form = Form.IMAGE)
        Optional<String> payloadImage,

        @Key("The command that does so. Default: the image's own.")
        List<String> payloadCommand,

        @Key(
                value =
                        "Runs beside slurmctld and serves the orchestrator. Required unless `fetch.controller` does that.",
                form = Form.IMAGE)
        Optional<String> sidecarImage,

        @Key("More fields for that container, such as `args`, `env` or `resources`.")
        Optional<ObjectNode> sidecar,

        @Key(value = "The path of the SPANK library on login and workers.", form = Form.PATH)
        Optional<String> spankPlugin,

        @Key(value = "The shell text that login and worker shells source.", holds = Key.Holds.TEXT)
        Optional<String> profile,

        @Key("Download each role's binaries in place of using images.")
        Optional<Fetch> fetch) {
    /** Where each role's binaries come from. */
    public record Fetch(
            @Key("For the controller.") Optional<Download> controller,
            @Key("For login.") Download login,
            @Key("For workers.") Download worker,

            @Key(value = "How often a download is tried.", orElse = "5", min = 1, max = 20)
            int attempts,

            @Key(
                    value = "How many seconds a worker waits for the orchestrator before it fails.",
                    orElse = "300",
                    min = 1,
                    max = 1500)
            int orchestratorTimeout,

            @Key("Run the controller's `run` from a persistent Slurm trigger once slurmctld is up, and not before it.")
            boolean deferController) {}

    /** One download. */
    public record Download(
            @Key(
                    value = "A .tar.gz, which is unpacked into /opt/torchpass, or one program, which is put there.",
                    form = Form.URL)
            String url,

            @Key(value = "Its SHA-256.", form = Form.SHA256) String sha256,

            @Key(
                    value = "Shell text that finishes the install, run in the daemon's container from /opt/torchpass.",
                    holds = Key.Holds.TEXT,
                    mayBePath = true)
            Optional<String> run) {}
}
