package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.rules.PartitionNodes.Shape;
import dev.slurmstack.slurm.Settings;
import dev.slurmstack.slurm.SlurmKeys.Fault;
import dev.slurmstack.slurm.SlurmTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What keeps a job that names no memory, CPUs or time from running in one partition. */
record PlainJob(Settings cluster, Settings partition, Set<Shape> nodes) {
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
                        ofSize(),
                        ofTime(),
                        ofAccess())
                .flatMap(Function.identity());
    }

    /** A partition's own hides the cluster's, and the first key hides the second. Zero means none. */
    private Optional<Amount> amount(String... keys) {
        return Stream.of(partition, cluster)
                .flatMap(settings -> Stream.of(keys)
                        .flatMap(key -> settings.number(key).map(value -> new Amount(key, value)).stream()))
                .findFirst()
                .filter(amount -> amount.value() > 0);
    }

    private static long most(Stream<Shape> shapes, ToLongFunction<Shape> figure) {
        return shapes.mapToLong(figure).max().orElse(PartitionNodes.UNKNOWN);
    }

    private Optional<Fault> ofMemory(Amount usual) {
        long memory = most(nodes.stream(), Shape::memoryMi);
        String never = ", so no job that names no memory can run.";
        Optional<Amount> limit = amount("MaxMemPerNode", "MaxMemPerCPU").filter(most -> most.value() < usual.value());
        if (usual.value() > memory) {
            boolean counted =
                    !cluster.has("SelectTypeParameters") || cluster.mentions("SelectTypeParameters", "Memory");
            return Optional.of(new Fault(
                    usual + " is more than the " + memory + " MiB that its largest node has for jobs" + never,
                    counted));
        } else if (limit.isPresent() && !limit.get().isPerCpu()) {
            return Optional.of(new Fault(usual + " is more than " + limit.get() + never, true));
        } else if (limit.isPresent()) {
            // Slurm then gives the job more CPUs.
            long cpus = (usual.value() - 1) / limit.get().value() + 1;
            return Optional.of(new Fault(
                            usual + " takes " + cpus + " CPUs under " + limit.get() + ", and no node has so many"
                                    + never,
                            true))
                    .filter(fault -> cpus > most(nodes.stream(), Shape::cpus));
        }
        return Optional.of(new Fault(
                        usual + " is more than half of the " + memory
                                + " MiB that its largest node has for jobs. Where a core has two threads, no job that names no memory can run.",
                        false))
                .filter(fault -> usual.isPerCpu()
                        && usual.value() > memory / 2
                        && !cluster.mentions("SelectTypeParameters", "CR_CPU")
                        && nodes.stream().allMatch(node -> node.threads().orElse(node.cpus() > 2 ? 2L : 1L) > 1));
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
        boolean crossed = partition.number("MinNodes").orElse(0L)
                > partition.number("MaxNodes").filter(most -> most > 0).orElse(Long.MAX_VALUE);
        return Stream.concat(
                zeros,
                Stream.of(new Fault("MinNodes is above MaxNodes, so no job can run.", true))
                        .filter(fault -> crossed));
    }

    private Stream<Fault> ofTime() {
        int most = partition.get("MaxTime").flatMap(SlurmTime::minutes).orElse(SlurmTime.UNLIMITED);
        return partition.get("DefaultTime").flatMap(SlurmTime::minutes).filter(usual -> usual > most).stream()
                .map(usual -> new Fault(
                        "DefaultTime (`defaultTime` in a stack file) is above MaxTime, so Slurm drops it.", false));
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
