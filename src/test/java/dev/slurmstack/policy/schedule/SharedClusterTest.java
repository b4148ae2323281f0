package dev.slurmstack.policy.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every workload of a large cluster gets a verdict. */
class SharedClusterTest {
    private static final int SIZE = 1000;

    private static List<String> troubles(Schedule schedule) {
        return Arrays.stream(Trouble.Kind.values())
                .flatMap(kind -> schedule.troubles(kind).stream())
                .map(trouble -> trouble.kind() + " " + trouble.workload().ref())
                .toList();
    }

    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"LARGE_ONES_AT_RISK", "SPREAD_ONES_AT_RISK", "BRIMFUL", "MEDLEY"})
    void aCountSettlesIt(SharedCluster kind) {
        ClusterModel model = kind.of(SIZE).model();
        var schedule = new Schedule(model);

        assertThat(troubles(schedule)).isEmpty();
        assertThat(model.workloads().stream()
                        .filter(workload -> !workload.isDaemon() && !schedule.isProvedSafe(workload))
                        .map(Workload::ref))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"LARGE_ONES_AT_RISK", "SPREAD_ONES_AT_RISK"})
    void eachOneAtRiskIsAdvisedAndNoOther(SharedCluster kind) {
        assertThat(troubles(new Schedule(kind.of(SIZE).model())))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, SIZE / 4)
                        .mapToObj(number -> "ORDER Deployment/" + ToyCluster.name(4 * number))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"BRIMFUL", "MEDLEY"})
    void aHardOneIsNeitherRefusedNorLeftUndecided(SharedCluster kind) {
        assertThat(troubles(new Schedule(kind.of(SIZE).model())))
                .filteredOn(trouble -> !trouble.startsWith("ORDER "))
                .isEmpty();
    }
}
