package dev.slurmstack.feature.accounts;

import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A quality of service, which a job asks for with {@code --qos}. */
public record QosSpec(
        @Key(
                value = "Waiting jobs with a higher priority start first. A priority alone preempts no running job.",
                orElse = "0",
                max = 1_000_000)
        int priority,

        @Key(value = "The longest that a job of this QOS may run, such as 12:00:00 or 2-00:00:00.", form = Form.TIME)
        Optional<String> maxTime,

        @Key("The most accelerators of each kind that one user's jobs may hold at once.")
        Optional<Integer> maxGpusPerUser,

        @Key("The most CPUs that one user's jobs may hold at once.")
        Optional<Integer> maxCpusPerUser,

        @Key("The most jobs that one user may run at once.") Optional<Integer> maxJobsPerUser,

        @Key(
                value = "The other QOS whose running jobs may be ended to make room for a job of this one.",
                form = Form.USER)
        List<String> preempts,

        @Key(
                value = "What happens to a job of this QOS when it is preempted. Only a batch job can be requeued.",
                orElse = "requeue")
        WhenPreempted whenPreempted,

        @Key(value = "How long a preempted job has after its SIGTERM, to write a checkpoint.", orElse = "0s")
        Duration graceTime) {
    public enum WhenPreempted {
        REQUEUE,
        CANCEL
    }

    Optional<Long> maxMinutes() {
        return maxTime.flatMap(QosSpec::minutesOf);
    }

    /** Empty for no limit. Slurm counts one in minutes, and rounds up. */
    static Optional<Long> minutesOf(String written) {
        return Optional.of(written)
                .filter(time -> Character.isDigit(time.charAt(0)))
                .map(time -> {
                    int parts = time.split("[-:]").length;
                    List<Long> units = time.contains("-")
                            ? List.of(86_400L, 3600L, 60L, 1L)
                            : parts == 3 ? List.of(3600L, 60L, 1L) : List.of(60L, 1L);
                    long seconds = IntStream.range(0, parts)
                            .mapToLong(part -> units.get(part) * Long.parseLong(time.split("[-:]")[part]))
                            .sum();
                    return (seconds + 59) / 60;
                });
    }
}
