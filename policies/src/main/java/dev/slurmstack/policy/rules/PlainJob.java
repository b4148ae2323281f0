package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.policy.rules.PartitionNodes.Shape;
import dev.slurmstack.slurm.Settings;
import dev.slurmstack.slurm.SlurmKeys.Fault;
import dev.slurmstack.slurm.SlurmNumber;
import dev.slurmstack.slurm.SlurmTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What keeps a job that names no memory, CPUs or time from running in one partition. */
record PlainJob(Settings cluster, Settings partition, List<Shape> nodes) {
    private record Amount(String key, long value) {
        boolean isPerCpu() {
            return key.endsWith("CPU");
        }

        @Override
        public String toString() {
            return key + "=" + value;
        }
    }

    Stream<Fault> faults() {
        return Stream.of(
                        amount("DefMemPerNode", "DefMemPerCPU").flatMap(this::ofMemory).stream(),
                        ofGpus("DefMemPerGPU", Shape::memoryMi, "MiB"),
                        ofGpus("DefCPUPerGPU", Shape::cpus, "CPUs"),
                        ofUnlimited(),
                        ofSize(),
                        ofTime(),
                        ofAccess())
                .flatMap(Function.identity());
    }

    /** A partition's own hides the cluster's, and the first key hides the second. Zero means none. */
    private Optional<Amount> amount(String... keys) {
        return Stream.of(partition, cluster)
                .flatMap(settings -> Stream.of(keys)
                        .flatMap(key -> settings.number(key).map(value -> new Amount(key, value)).stream())
                        .limit(1))
                .filter(amount -> amount.value() > 0)
                .findFirst();
    }

    private static long most(Stream<Shape> shapes, ToLongFunction<Shape> figure) {
        return shapes.mapToLong(figure).max().orElse(PartitionNodes.UNKNOWN);
    }

    private Optional<Fault> ofMemory(Amount usual) {
        long memory = most(nodes.stream(), Shape::memoryMi);
        String never = ", so no job that names no memory can run.";
        Optional<Amount> limit = amount("MaxMemPerNode", "MaxMemPerCPU").filter(most -> most.value() < usual.value());
        if (usual.value() > memory) {
            return Optional.of(new Fault(
                    usual + " is more than the " + memory + " MiB that its largest node has for jobs" + never, true));
        } else if (limit.isPresent() && !limit.get().isPerCpu()) {
            return Optional.of(new Fault(
                    usual + " is more than " + limit.get() + ", which a job that names no memory then exceeds.",
                    false));
        } else if (limit.isPresent()) {
            // Slurm then gives the job more CPUs.
            long cpus = (usual.value() - 1) / limit.get().value() + 1;
            return Optional.of(new Fault(
                            usual + " takes " + cpus + " CPUs under " + limit.get() + ", and no node has so many"
                                    + never,
                            true))
                    .filter(fault -> cpus > most(nodes.stream(), Shape::cpus));
        }
        return usual.isPerCpu() && usual.value() > memory / 2 ? ofWholeCore(usual, memory) : Optional.empty();
    }

    /** A job gets a whole core, and the default once for each of its threads. */
    private Optional<Fault> ofWholeCore(Amount usual, long memory) {
        boolean known = nodes.stream().allMatch(node -> node.threads().isPresent());
        boolean threaded = nodes.stream()
                .allMatch(node -> node.cpus() > 2 && node.threads().orElse(2L) > 1);
        return Optional.of(new Fault(
                        usual + " is more than half of the " + memory
                                + " MiB that its largest node has for jobs. Where a core has two threads, no job that names no memory can run.",
                        known && !cluster.mentions("SelectTypeParameters", "ONE_TASK_PER_CORE")))
                .filter(fault -> threaded && !cluster.mentions("SelectTypeParameters", "CR_CPU"));
    }

    private Stream<Fault> ofUnlimited() {
        Settings nearest = partition.has("DefMemPerNode") || partition.has("DefMemPerCPU") ? partition : cluster;
        return Stream.of("DefMemPerNode", "DefMemPerCPU")
                .filter(nearest::has)
                .limit(1)
                .filter(key -> nearest.get(key).filter(SlurmNumber::isUnlimited).isPresent())
                .map(key -> new Fault(
                        key
                                + "=UNLIMITED is more than any node has, so no job that names no memory can run. For all of a node's, write 0.",
                        true));
    }

    private Stream<Fault> ofGpus(String key, ToLongFunction<Shape> figure, String unit) {
        long most = most(nodes.stream().filter(Shape::hasGpus), figure);
        return amount(key).filter(usual -> usual.value() > most).stream()
                .map(usual -> new Fault(
                        usual + " is more than the " + most + " " + unit
                                + " of its largest node with GPUs, so no job that asks only for a GPU can run.",
                        true));
    }

    private Stream<Fault> ofSize() {
        Stream<Fault> zeros = Stream.of("MaxNodes", "MaxCPUsPerNode", "MaxCPUsPerSocket")
                .filter(key -> partition.number(key).equals(Optional.of(0L)))
                .map(key -> new Fault(key + "=0 lets no job run. For no limit, write UNLIMITED.", true));
        return Stream.concat(zeros, partition.number("MinNodes").flatMap(this::ofLeast).stream());
    }

    private Optional<Fault> ofLeast(long least) {
        if (least > partition.number("MaxNodes").filter(most -> most > 0).orElse(Long.MAX_VALUE)) {
            return Optional.of(new Fault("MinNodes is above MaxNodes, so no job can run.", true));
        }
        return Optional.of(new Fault(
                        "MinNodes=" + least + " is more than its " + Words.count(nodes.size(), "node")
                                + ", so no job can run.",
                        nodes.stream().noneMatch(Shape::mayGrow)))
                .filter(fault -> !nodes.isEmpty() && least > nodes.size());
    }

    private Stream<Fault> ofTime() {
        int most = partition.get("MaxTime").flatMap(SlurmTime::minutes).orElse(SlurmTime.UNLIMITED);
        String key = "DefaultTime (`defaultTime` in a stack file)";
        return partition
                .get("DefaultTime")
                .flatMap(SlurmTime::minutes)
                .filter(usual -> usual == 0 || usual > most)
                .stream()
                .map(usual -> usual == 0
                        ? new Fault(
                                key
                                        + " is 0, so Slurm refuses each job that names no time. For no limit, write UNLIMITED.",
                                true)
                        : new Fault(key + " is above MaxTime, so Slurm drops it.", false));
    }

    /** One may be closed on purpose, so only the default partition counts. */
    private Stream<Fault> ofAccess() {
        List<String> bars = Stream.concat(
                        partition
                                .get("State")
                                .filter(state -> state.matches("(?i)(DOWN|DRAIN|INACTIVE).*"))
                                .map(state -> "State=" + state)
                                .stream(),
                        Stream.of("RootOnly", "ReqResv")
                                .filter(partition::isYes)
                                .map(key -> key + "=YES"))
                .toList();
        return bars.stream()
                .filter(bar -> partition.isYes("Default"))
                .map(bar -> new Fault(
                        bar + " keeps a user's plain job from running, and this is the default partition.", false));
    }
}
