package dev.slurmstack.feature.accounts;

import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A quality of service, which a job asks for with {@code --qos}. */
public record QosSpec(
        @Key(value = "A job of a higher one starts first. It preempts nothing by that.", orElse = "0", max = 1_000_000)
        int priority,

        @Key(value = "The longest that a job may run.", form = Form.TIME)
        Optional<String> maxTime,

        @Key("The most accelerators of each kind that one user's jobs may hold at once.")
        Optional<Integer> maxGpusPerUser,

        @Key("The most CPUs that one user's jobs may hold at once.")
        Optional<Integer> maxCpusPerUser,

        @Key("The most jobs that one user may run at once.") Optional<Integer> maxJobsPerUser,

        @Key(value = "The QOS whose running jobs are ended to make room for a job of this one.", form = Form.USER)
        List<String> preempts,

        @Key(
                value = "What becomes of a job of this QOS that is preempted. Only a batch job can be requeued.",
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
