package dev.slurmstack.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Home;
import dev.slurmstack.tools.Tool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs a class in a network namespace that has nothing but loopback, so that whatever it starts can dial nothing. */
public final class Loopback {
    /** Slurm cannot resolve 127.0.0.1 unless there is a second address. */
    private static final String SET_UP = "ip link set lo up && ip address add 127.0.0.2/8 dev lo && exec \"$@\"";

    private Loopback() {}

    /** In a mount and a UTS namespace of its own too. Root needs no user namespace, and Slurm's daemons refuse one. */
    public static Exec inside() {
        Path unshare = RealParts.program("unshare");
        RealParts.program("ip");
        Exec inside = Exec.of(
                unshare, isRoot() ? "--ipc" : "--map-root-user", "--net", "--mount", "--uts", "sh", "-c", SET_UP, "sh");
        Exec.Result probe = inside.followedBy(List.of("true")).run();
        assumeTrue(probe.succeeded(), "this machine allows no network namespace: " + probe.lastLine());
        return inside.within(Duration.ofMinutes(10));
    }

    public static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    public static Exec.Result run(Class<?> main, String... arguments) {
        Exec inside = inside();
        // There is no way to install them from inside.
        Stream.of(Tool.ETCD, Tool.API_SERVER, Tool.HELM).forEach(RealParts::tool);
        return inside.followedBy(List.of(
                        Home.java().toString(), "-XX:TieredStopAtLevel=1", "-cp", Home.classPath(), main.getName()))
                .followedBy(List.of(arguments))
                .within(Duration.ofMinutes(10))
                .run();
    }
}
