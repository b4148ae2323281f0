package dev.slurmstack.policy.schedule;

import static dev.slurmstack.policy.schedule.ToyCluster.ANY_POOL;
import static dev.slurmstack.policy.schedule.ToyCluster.TAINTED_POOL;

import dev.slurmstack.policy.schedule.ToyCluster.App;
import dev.slurmstack.policy.schedule.ToyCluster.Kind;
import dev.slurmstack.policy.schedule.ToyCluster.Machine;
import dev.slurmstack.policy.schedule.ToyCluster.Tie;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ordinary shared clusters, each with as many workloads as nodes. A plain one has 37% of its CPU taken. */
public enum SharedCluster {
    PLAIN(SharedCluster::plainNode, app -> plain(app, 20)),
    NEARLY_FULL(SharedCluster::plainNode, app -> plain(app, 48)),
    FULL_IN_TWO_RESOURCES(SharedCluster::plainNode, app -> sized(36, cpu(app), 4 * cpu(app) + app % 200)),
    FULL_OF_PODS(node -> new Machine(0, node % 3, 64_000, 262_144, 29), app -> plain(app, 27)),
    MIXED_SIZES(
            node -> new Machine(0, node % 3, 4000 << node % 4, (16_000 << node % 4) - node % 97, 250),
            app -> plain(app, 36)),
    MIXED_SHAPES(node -> new Machine(0, node % 3, 16_000, 32_768 << node % 3, 110), app -> plain(app, 32)),
    POOLS(
            node -> new Machine(node % 3, node / 3 % 3, 16_000, 65_536, 110),
            app -> new App(
                    Kind.DEPLOYMENT, 20, cpu(app), memory(app), app % 4 - 1, app % 4 - 1 == TAINTED_POOL, List.of())),
    DAEMONS_AND_JOBS(
            SharedCluster::plainNode,
            app -> new App(
                    app < 5 ? Kind.DAEMON_SET : app % 10 == 0 ? Kind.JOB : Kind.DEPLOYMENT,
                    36,
                    cpu(app),
                    memory(app),
                    ANY_POOL,
                    false,
                    List.of())),
    A_FEW_LARGE(SharedCluster::plainNode, app -> app % 100 == 0 ? sized(3, 8000, 32_768) : plain(app, 20)),
    APART_BY_NODE(SharedCluster::plainNode, app -> tied(app, 36, new Tie(Tie.Type.APART_BY_NODE, app, 0))),
    APART_BY_ZONE(SharedCluster::plainNode, app -> tied(app, 3, new Tie(Tie.Type.APART_BY_ZONE, app, 0))),
    HOST_PORTS(SharedCluster::plainNode, app -> tied(app, 20, new Tie(Tie.Type.HOST_PORT, app / 5, 0))),
    SPREAD(
            SharedCluster::plainNode,
            app -> tied(app, 30, new Tie(Tie.Type.SPREAD_BY_ZONE, app, 1), new Tie(Tie.Type.SPREAD_BY_NODE, app, 1))),

    A_SMALL_NODE_FOR_EACH_SIZE(
            node -> node % 40 == 0 ? new Machine(0, 0, 100 + node * 2 / 5, 65_536, 110) : plainNode(node),
            app -> plain(app, 30)),

    /** Pools, taints, sizes and ties all at once. Some pods are safe, and some are not. */
    MEDLEY(
            node -> new Machine(
                    node % 10 < 7 ? 0 : node % 2 + 1, node % 3, (4000 << node % 4) - node % 97, 65_536, 110),
            SharedCluster::anyApp),

    /** Here the small pods can leave too little on every node for any of the large ones. */
    LARGE_ONES_AT_RISK(SharedCluster::plainNode, app -> app % 4 == 0 ? sized(1, 9000 + app, 1024) : plain(app, 40)),

    /** Here the others can fill a zone, which the spread ones need. */
    SPREAD_ONES_AT_RISK(
            SharedCluster::plainNode,
            app -> app % 4 == 0 ? tied(app, 20, new Tie(Tie.Type.SPREAD_BY_ZONE, app, 1)) : plain(app, 36)),

    /** Too full for a count to settle it, or for a node to be filled with one kind of pod after another. */
    BRIMFUL(SharedCluster::plainNode, app -> sized(46, cpu(app), 2 * memory(app)));

    private final IntFunction<Machine> machine;
    private final IntFunction<App> app;

    SharedCluster(IntFunction<Machine> machine, IntFunction<App> app) {
        this.machine = machine;
        this.app = app;
    }

    public ToyCluster of(int size) {
        return new ToyCluster(
                IntStream.range(0, size).mapToObj(machine).toList(),
                IntStream.range(0, size).mapToObj(app).toList());
    }

    private static int cpu(int app) {
        return 100 + app * 37 % 400;
    }

    private static int memory(int app) {
        return 128 + app * 101 % 1024;
    }

    private static Machine plainNode(int node) {
        return new Machine(0, node % 3, 16_000, 65_536, 110);
    }

    private static App plain(int app, int replicas) {
        return sized(replicas, cpu(app), memory(app));
    }

    private static App sized(int replicas, int milliCpu, int mebibytes) {
        return new App(Kind.DEPLOYMENT, replicas, milliCpu, mebibytes, ANY_POOL, false, List.of());
    }

    private static App anyApp(int app) {
        var random = new SplittableRandom(app);
        int milliCpu = 50 << random.nextInt(6);
        int pool = random.nextInt(4) == 0 ? random.nextInt(3) : ANY_POOL;
        List<Tie> ties = Stream.of(new Tie(Tie.Type.APART_BY_NODE, app, 0), new Tie(Tie.Type.SPREAD_BY_ZONE, app, 1))
                .filter(tie -> random.nextInt(4) == 0)
                .toList();
        return new App(
                Kind.DEPLOYMENT,
                1 + random.nextInt(20),
                milliCpu,
                milliCpu << random.nextInt(4),
                pool,
                pool == TAINTED_POOL,
                ties);
    }

    private static App tied(int app, int replicas, Tie... ties) {
        return new App(Kind.DEPLOYMENT, replicas, cpu(app), memory(app), ANY_POOL, false, List.of(ties));
    }
}
