package dev.slurmstack.feature.torchpass;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.List;
import java.util.Optional;

/** The wiring for TorchPass. It has no public image, so all that is its own comes from the user. */
public record TorchPassSpec(
        @Key("Turns TorchPass on. Without it, the other keys of the section have no effect.")
        boolean enabled,

        @Key(
                value =
                        "An image that runs as an init container on the login pods and the workers, and fills /opt/torchpass. Give this or `fetch`.",
                form = Form.IMAGE)
        Optional<String> payloadImage,

        @Key("The command with which that image fills /opt/torchpass. Default: the image's own.")
        List<String> payloadCommand,

        @Key(
                value =
                        "An image that runs beside slurmctld and serves TorchPass's orchestrator. It is required unless `fetch.controller` starts the orchestrator.",
                form = Form.IMAGE)
        Optional<String> sidecarImage,

        @Key("More fields for the sidecar's container, such as `args`, `env` or `resources`.")
        Optional<ObjectNode> sidecar,

        @Key(
                value = "The path of TorchPass's Slurm plugin (a SPANK library) on the login pods and the workers.",
                form = Form.PATH)
        Optional<String> spankPlugin,

        @Key(value = "A script that every shell on the login pods and the workers sources.", holds = Key.Holds.TEXT)
        Optional<String> profile,

        @Key("Downloads TorchPass into each pod, in place of taking it from images.")
        Optional<Fetch> fetch) {
    /** Where each role's binaries come from. */
    public record Fetch(
            @Key("The download for the controller.") Optional<Download> controller,
            @Key("The download for the login pods.") Download login,
            @Key("The download for the workers.") Download worker,

            @Key(value = "How many times a download is tried.", orElse = "5", min = 1, max = 20)
            int attempts,

            @Key(
                    value = "How many seconds a worker waits for the orchestrator before it fails.",
                    orElse = "300",
                    min = 1,
                    max = 1500)
            int orchestratorTimeout,

            @Key(
                    "Runs the controller's `run` script after slurmctld has started, from a persistent Slurm trigger. Otherwise it runs before slurmctld.")
            boolean deferController) {}

    /** One download. */
    public record Download(
            @Key(
                    value =
                            "The URL of a .tar.gz archive, which is unpacked into /opt/torchpass, or of one program, which is put there.",
                    form = Form.URL)
            String url,

            @Key(value = "The SHA-256 checksum of the download.", form = Form.SHA256)
            String sha256,

            @Key(
                    value =
                            "A script that finishes the installation. It runs in the daemon's container, in /opt/torchpass.",
                    holds = Key.Holds.TEXT,
                    mayBePath = true)
            Optional<String> run) {}
}
