package dev.slurmstack.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.schedule.SharedCluster;
import dev.slurmstack.policy.schedule.ToyCluster;
import dev.slurmstack.rehearsal.Rehearsal;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints times and their ratios, all from one run: {@code ./mvnw -Pbenchmark test -Dtest=SpeedBenchmark}. It asserts no time. */
@Tag("benchmark")
class SpeedBenchmark {
    private static final int RUNS = 5;

    private record Measured(double seconds, long mebibytes, String summary) {}

    /** The median of whole processes, and the most memory that one had resident. */
    private static Measured check(String... arguments) {
        List<Double> times = new ArrayList<>();
        var peak = new AtomicLong();
        String report = "";
        for (int run = 0; run <= RUNS; run++) {
            Exec exec = Exec.of(Path.of("slurmstack").toAbsolutePath(), "check")
                    .followedBy(List.of(arguments))
                    .within(Duration.ofMinutes(10));
            long start = System.nanoTime();
            Process process = Exec.start(exec.builder());
            Exec.inBackground(() -> Waits.until(exec.limit(), () -> {
                peak.accumulateAndGet(residentKibibytes(process), Math::max);
                return !process.isAlive();
            }));
            report = exec.await(process).out().strip();
            assertThat(report).contains(" mandatory, ");
            times.add((System.nanoTime() - start) / 1e9);
        }
        // The first run may have built the jar.
        return new Measured(
                times.stream().skip(1).sorted().toList().get(RUNS / 2),
                peak.get() / 1024,
                report.substring(report.lastIndexOf('\n') + 1));
    }

    private static long residentKibibytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", "" + process.pid(), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }

    private static Measured check(Path folder, List<KubeObject> nodes, List<KubeObject> workloads) {
        Function<List<KubeObject>, String> yaml = objects ->
                YamlWriter.writeAll(objects.stream().map(KubeObject::json).toList());
        return check(
                "--nodes",
                TextFiles.write(folder.resolve("nodes.yaml"), yaml.apply(nodes)).toString(),
                "-f",
                TextFiles.write(folder.resolve("pods.yaml"), yaml.apply(workloads))
                        .toString());
    }

    @Test
    void run(@TempDir Path folder) {
        var cluster = new RandomCluster(1, 2000);
        Measured small = check(folder, cluster.nodes, cluster.pods);
        ToyCluster shared = SharedCluster.PLAIN.of(1000);
        Measured competing = check(folder, shared.nodes(), shared.workloads());
        assertThat(competing.summary()).isEqualTo("0 mandatory, 0 advisory, 0 not checked.");
        var tenfold = new RandomCluster(1, 20_000);
        Measured large = check(folder, tenfold.nodes, tenfold.pods);
        double stock = RealScheduler.run(cluster.nodes, cluster.pods, plane -> plane.withScheduler(50))
                        .time()
                        .toMillis()
                / 1e3;
        double unlimited = RealScheduler.run(cluster.nodes, cluster.pods, ControlPlane::withScheduler)
                        .time()
                        .toMillis()
                / 1e3;
        System.out.printf(
                "check, 2,000 pods on %d nodes: %.2f s, %d MiB%n",
                cluster.nodes.size(), small.seconds(), small.mebibytes());
        System.out.printf(
                "kube-scheduler, at its default 50 calls a second: %.1f s; check takes 1/%.1f (target: 1/30)%n",
                stock, stock / small.seconds());
        System.out.printf(
                "kube-scheduler, with that limit lifted: %.1f s; check takes 1/%.1f (target: 1/12)%n",
                unlimited, unlimited / small.seconds());
        System.out.printf(
                "check, 1,000 competing Deployments on 1,000 nodes: %.2f s, %.1f times as long (target: 2)%n",
                competing.seconds(), competing.seconds() / small.seconds());
        System.out.printf(
                "check, ten times the size: %.2f s, %.1f times as long (target: 12), %d MiB (target: 2048)%n",
                large.seconds(), large.seconds() / small.seconds(), large.mebibytes());

        Measured dev = check("stacks/dev.yaml");
        try (Stage stage = RealParts.stage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, Path.of("stacks/dev.yaml"));
            long start = System.nanoTime();
            assertThat(rehearsal.preview(rehearsal.withPack()).succeeded()).isTrue();
            double preview = (System.nanoTime() - start) / 1e9;
            System.out.printf(
                    "check stacks/dev.yaml: %.2f s; the engine's preview: %.1f s; check takes 1/%.1f (target: 1/3)%n",
                    dev.seconds(), preview, preview / dev.seconds());
        }
    }
}
