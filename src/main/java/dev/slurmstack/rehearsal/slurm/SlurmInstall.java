package dev.slurmstack.rehearsal.slurm;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Slurm's programs on this machine.
 *
 * @param environment what they need in order to run
 * @param pluginDir where their plugins are, if that is not where they were built to look
 */
public record SlurmInstall(
        Path slurmctld, Path clients, Map<String, String> environment, Optional<Path> pluginDir, String versionText) {
    private static final List<String> PACKAGES = List.of("slurmctld", "slurm-client");

    /** @throws ToolFailure with the reason, where Slurm cannot be had */
    public static SlurmInstall find(Toolbox tools, boolean offline, Consumer<String> progress) {
        Optional<Path> daemon = tools.onPath("slurmctld")
                .or(() -> Optional.of(Path.of("/usr/sbin/slurmctld")).filter(Files::isExecutable));
        Optional<Path> client = tools.onPath("scontrol");
        if (daemon.isPresent() && client.isPresent()) {
            return probed(daemon.get(), client.get().getParent(), Map.of(), Optional.empty());
        }
        Path folder = tools.cache().resolve("tools/slurm-debian");
        tools.fillOnce(folder, empty -> {
            if (offline
                    || tools.onPath("apt-get").isEmpty()
                    || tools.onPath("dpkg-deb").isEmpty()) {
                throw new ToolFailure("slurmctld is not on PATH, and "
                        + (offline ? "this run is offline" : "there is no apt-get to fetch it with"));
            }
            progress.accept("Unpacking Debian's Slurm packages, once");
            unpack(empty);
        });
        List<Path> files = Folders.files(folder.resolve("usr"));
        Function<String, Path> named = name -> files.stream()
                .filter(file -> file.getFileName().toString().matches(name)
                        && !file.toString().contains("/share/"))
                .findFirst()
                .orElseThrow(() -> new ToolFailure("Debian's Slurm packages hold no " + name));
        String libraries = files.stream()
                .filter(file -> file.toString().contains(".so"))
                .map(file -> file.getParent().toString())
                .distinct()
                .collect(joining(File.pathSeparator));
        return probed(
                named.apply("slurmctld(-wlm)?"),
                named.apply("scontrol").getParent(),
                Map.of("LD_LIBRARY_PATH", libraries),
                Optional.of(named.apply("topology_tree\\.so").getParent()));
    }

    /** With package lists and archives of its own, apt needs no root, and changes nothing on the machine. */
    private static void unpack(Path folder) {
        Path apt = folder.resolve("apt");
        Stream.of("lists/partial", "archives/partial")
                .forEach(name -> TextFiles.write(apt.resolve(name).resolve(".keep"), ""));
        Exec aptGet = Exec.of(List.of(
                        "apt-get",
                        "-qq",
                        "-oDir::State::Lists=" + apt.resolve("lists"),
                        "-oDir::Cache=" + apt,
                        "-oDebug::NoLocking=1",
                        "-oAPT::Sandbox::User=" + System.getProperty("user.name")))
                .within(Duration.ofMinutes(10));
        succeed(aptGet.followedBy(List.of("update")));
        succeed(aptGet.followedBy(List.of(
                        "install",
                        "--yes",
                        "--download-only",
                        "--reinstall",
                        "--no-install-recommends",
                        "slurm-wlm-basic-plugins"))
                .followedBy(PACKAGES));
        Folders.list(apt.resolve("archives")).stream()
                .filter(file -> file.toString().endsWith(".deb"))
                .forEach(archive ->
                        succeed(Exec.of(List.of("dpkg-deb", "--extract", archive.toString(), folder.toString()))));
        Folders.delete(apt);
    }

    private static String succeed(Exec exec) {
        Exec.Result result = exec.run();
        if (!result.succeeded()) {
            throw new ToolFailure(
                    "Slurm cannot be had: " + exec.command().get(0) + " failed (" + result.lastLine() + ")");
        }
        return result.out();
    }

    private static SlurmInstall probed(
            Path slurmctld, Path clients, Map<String, String> environment, Optional<Path> pluginDir) {
        // With no file of its own, Slurm would read the machine's, or ask DNS for a controller.
        String version = succeed(Exec.of(slurmctld, "-V").with(environment).with(Map.of("SLURM_CONF", "/dev/null")));
        return new SlurmInstall(
                slurmctld, clients, environment, pluginDir, version.strip().replaceFirst(".* ", ""));
    }

    public SlurmVersion version() {
        return SlurmVersion.in(versionText)
                .orElseThrow(() -> new ToolFailure("slurmctld gives a version that we cannot read: " + versionText));
    }
}
