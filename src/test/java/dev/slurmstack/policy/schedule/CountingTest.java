package dev.slurmstack.policy.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.ToyCluster.App;
import dev.slurmstack.policy.schedule.ToyCluster.Kind;
import dev.slurmstack.policy.schedule.ToyCluster.Machine;
import dev.slurmstack.policy.schedule.ToyCluster.Tie;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the count against every order on small clusters, and against the search on larger ones. {@code -Dclusters=100000 -Dseed=1} makes it larger, or another. */
class CountingTest {
    private static final int CLUSTERS = Integer.getInteger("clusters", 600);

    private final Random random = new Random(Long.getLong("seed", 1));

    @Test
    void whatItProvesIsStrandedInNoOrder() {
        int proved = 0;
        int safe = 0;
        int stranded = 0;
        for (int round = 0; round < CLUSTERS; round++) {
            ToyCluster cluster = cluster(one(2, 3, 4, 4, 5), one(2, 3, 3, 4), 8);
            ClusterModel model = cluster.model();
            var schedule = new Schedule(model);
            // A workload that cannot run is reported, and is then nobody's rival.
            if (!allCanRun(model, schedule)) {
                continue;
            }
            for (int app = 0; app < cluster.apps().size(); app++) {
                Workload workload = named(ToyCluster.name(app), model);
                if (!workload.isDaemon()) {
                    boolean strands = EveryOrder.strands(cluster, app);
                    assertThat(schedule.isProvedSafe(workload) && strands)
                            .as("app %d of %s", app, cluster)
                            .isFalse();
                    proved += schedule.isProvedSafe(workload) ? 1 : 0;
                    safe += strands ? 0 : 1;
                    stranded += strands ? 1 : 0;
                }
            }
        }
        System.out.printf("%d can be stranded and %d cannot, of which the count proved %d%n", stranded, safe, proved);
        assertThat(stranded).isGreaterThan(CLUSTERS / 20);
        assertThat(proved).isGreaterThan(safe * 3 / 4).isGreaterThan(CLUSTERS / 2);
    }

    @Test
    void whatItProvesTheSearchCannotFault() {
        int proved = 0;
        int faulted = 0;
        for (int round = 0; round < CLUSTERS / 10; round++) {
            int size = 6 + random.nextInt(20);
            ToyCluster cluster = cluster(size, 3 + random.nextInt(size / 3), size);
            ClusterModel model = cluster.model();
            var counted = new Schedule(model);
            var searched = new Schedule(model, (board, rivals, units) -> Set.of());
            List<Trouble> orders = searched.troubles(Trouble.Kind.ORDER);
            assertThat(orders).as("%s", cluster).noneMatch(trouble -> counted.isProvedSafe(trouble.workload()));
            assertThat(counted.troubles(Trouble.Kind.PACKING))
                    .as("%s", cluster)
                    .isEqualTo(searched.troubles(Trouble.Kind.PACKING));
            proved += (int)
                    model.workloads().stream().filter(counted::isProvedSafe).count();
            faulted += orders.size();
        }
        assertThat(proved).isGreaterThan(CLUSTERS / 10);
        assertThat(faulted).isGreaterThan(CLUSTERS / 100);
    }

    private static Workload named(String name, ClusterModel model) {
        return model.workloads().stream()
                .filter(workload -> workload.item().object().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static boolean allCanRun(ClusterModel model, Schedule schedule) {
        return model.workloads().stream().allMatch(schedule::reachesAny)
                && Stream.of(Trouble.Kind.RESOURCES, Trouble.Kind.TIES, Trouble.Kind.PACKING)
                        .allMatch(kind -> schedule.troubles(kind).isEmpty());
    }

    private int one(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private ToyCluster cluster(int nodes, int count, int mostPods) {
        List<Machine> machines = Stream.generate(() -> new Machine(
                        one(0, 0, 0, 1, 1, ToyCluster.TAINTED_POOL),
                        one(0, 0, 0, 1, 1, 1, 2, ToyCluster.NO_ZONE),
                        one(4, 6, 8, 9, 16),
                        one(4, 7, 8, 16),
                        one(2, 3, 110, 110)))
                .limit(nodes)
                .toList();
        List<App> apps = new ArrayList<>();
        for (int number = 0, podsLeft = mostPods; number < count; number++) {
            // The first alone may be a DaemonSet, so that no two of them compete.
            Kind kind = number == 0 && random.nextInt(4) == 0
                    ? Kind.DAEMON_SET
                    : Kind.values()[one(0, 0, 0, 0, 0, 0, 1, 3)];
            int replicas = Math.max(1, Math.min(one(1, 1, 2, 2, 3, 4), podsLeft - (count - number - 1)));
            podsLeft -= replicas;
            apps.add(new App(
                    kind,
                    replicas,
                    one(0, 1, 2, 2, 3, 4, 6),
                    one(0, 1, 2, 2, 4, 5),
                    random.nextInt(4) == 0 ? one(0, 1) : ToyCluster.ANY_POOL,
                    random.nextBoolean(),
                    ties(kind, number, count)));
        }
        return new ToyCluster(machines, apps);
    }

    private List<Tie> ties(Kind kind, int own, int apps) {
        List<Tie> ties = new ArrayList<>();
        for (Tie.Type type : Tie.Type.values()) {
            if (random.nextInt(8) == 0 && type == Tie.Type.HOST_PORT) {
                ties.add(new Tie(type, one(0, 1), 0));
            } else if (random.nextInt(8) == 0 && type != Tie.Type.HOST_PORT && kind != Kind.DAEMON_SET) {
                ties.add(new Tie(type, one(own, own, random.nextInt(apps)), one(1, 1, 2)));
            }
        }
        return ties;
    }
}
