package dev.slurmstack.verify;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.Sections;
import dev.slurmstack.spec.StackSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What look-around.sh saw in one place, and whether that is what the stack file promises there. */
public record Sight(String place, Map<String, String> facts) {
    private static final long RUNTIME_SHM_KIB = 64 * 1024;
    private static final String ROLL = "Run `pulumi up`. A worker that has jobs takes a change once they have ended.";

    public static String command(StackSpec spec) {
        String script = Sections.all(Verifies.class)
                .map(feature -> feature.probe(spec))
                .collect(joining("\n", TextFiles.resource(Sight.class, "look-around.sh"), ""));
        Stream<String> vendors =
                Stream.of(Vendor.values()).flatMap(vendor -> Stream.of(vendor.variable(), vendor.devicePrefix()));
        return Stream.concat(Stream.of("bash", "-c", script, "look-around"), vendors)
                .map(Words::shellWord)
                .collect(joining(" "));
    }

    public static Sight read(String place, String output) {
        return new Sight(
                place,
                output.lines()
                        .map(line -> line.split("=", 2))
                        .filter(pair -> pair.length == 2)
                        .collect(toMap(pair -> pair[0], pair -> pair[1], (first, second) -> second)));
    }

    public String fact(String name) {
        return facts.getOrDefault(name, "");
    }

    /** @param wanted by its path, whether each mount may be written to */
    Verdict mounts(Map<String, Boolean> wanted) {
        var check = new Verdict.Of("mounts", place);
        List<String> wrong = wanted.entrySet().stream()
                .filter(mount -> !fact("mount:" + mount.getKey()).equals(mount.getValue() ? "rw" : "ro"))
                .map(mount -> mount.getKey() + " is "
                        + Map.of("rw", "writable", "ro", "read-only")
                                .getOrDefault(fact("mount:" + mount.getKey()), "not mounted"))
                .toList();
        return wrong.isEmpty()
                ? check.passed("Mounted as the file says: " + String.join(", ", wanted.keySet()) + ".")
                : check.failed(
                        String.join("; ", wrong) + ".", "Look for raw values that replace `volumeMounts`. " + ROLL);
    }

    Verdict sharedMemory(Quantity wanted) {
        var check = new Verdict.Of("shm", place);
        long kibibytes = fact("shm").matches("[0-9]{1,18}") ? Long.parseLong(fact("shm")) : 0;
        String size = "/dev/shm has " + kibibytes / 1024 + " MiB";
        if (kibibytes >= wanted.units() / 1024) {
            return check.passed(size + ".");
        }
        String less = size + ", and the file says " + wanted.text() + ".";
        return kibibytes <= RUNTIME_SHM_KIB
                ? check.failed(less, ROLL)
                : check.warning(less, "Kubernetes caps it at the pod's memory. Lower `shmSize`, or raise that.");
    }

    Verdict lockedMemory(boolean hasRdma) {
        var check = new Verdict.Of("locked-memory", place);
        String limited = "A job may lock only " + fact("memlock") + " KiB, and RDMA needs no limit.";
        String remedy =
                "Keep the worker privileged, or raise the limit of the container runtime (LimitMEMLOCK=infinity).";
        if (fact("memlock").equals("unlimited")) {
            return check.passed("A job may lock any amount of memory.");
        }
        return hasRdma ? check.failed(limited, remedy) : check.warning(limited, remedy);
    }

    /** For a job that asked for one device. */
    Verdict accelerator(Vendor vendor) {
        var check = new Verdict.Of("accelerators", place);
        String open = fact("open:" + vendor.devicePrefix());
        String visible = fact(vendor.variable());
        if (open.equals("0")) {
            return check.failed(
                    "A job with --gres=" + vendor.gres() + ":1 can open no " + vendor.devicePrefix() + "N.",
                    "Look at the driver and the device plugin on that Node, and at the devices' owner and mode.");
        } else if (visible.isEmpty()) {
            return check.failed(
                    "The job is not told which device is its own.",
                    "If `slurmConf` has a TaskProlog, that must export the variable. Otherwise look at gres.conf.");
        } else if (!open.equals("1")) {
            return check.warning(
                    "The job was given " + visible + ", and can open " + open + " devices.",
                    "Keep task/cgroup and ConstrainDevices=yes, or jobs can use each other's devices.");
        }
        return check.passed("A job that asks for one device can open one, and is told " + visible + ".");
    }
}
