package dev.slurmstack.policy.schedule;

import dev.slurmstack.policy.schedule.ToyCluster.App;
import dev.slurmstack.policy.schedule.ToyCluster.Kind;
import dev.slurmstack.policy.schedule.ToyCluster.Machine;
import dev.slurmstack.policy.schedule.ToyCluster.Tie;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Visits every state that the scheduler can reach on a small cluster, with the filters written out afresh. */
final class EveryOrder {
    private final List<Machine> machines;
    private final List<App> apps;
    private final int seeker;
    private final int[][] pods;
    private final Set<Long> visited = new HashSet<>();

    private EveryOrder(ToyCluster cluster, int seeker) {
        machines = cluster.machines();
        apps = cluster.apps();
        this.seeker = seeker;
        pods = new int[apps.size()][machines.size()];
        for (int app = 0; app < apps.size(); app++) {
            for (int node = 0; node < machines.size(); node++) {
                pods[app][node] = apps.get(app).kind() == Kind.DAEMON_SET && admits(app, node) ? 1 : 0;
            }
        }
    }

    /** Whether there is a state in which a pod of the app is waiting, and no node takes it. */
    static boolean strands(ToyCluster cluster, int app) {
        return new EveryOrder(cluster, app).strands();
    }

    private boolean strands() {
        if (!visited.add(state())) {
            return false;
        }
        boolean hasNode = false;
        for (int node = 0; node < machines.size(); node++) {
            hasNode |= admits(seeker, node);
        }
        if (!hasNode) {
            return true;
        }
        for (int app = 0; app < apps.size(); app++) {
            for (int node = 0; node < machines.size(); node++) {
                if (Arrays.stream(pods[app]).sum() < comingFirst(app) && admits(app, node)) {
                    pods[app][node]++;
                    if (strands()) {
                        return true;
                    }
                    pods[app][node]--;
                }
            }
        }
        return false;
    }

    /** A number with one digit for each app on each node. */
    private long state() {
        long state = 0;
        for (int app = 0; app < apps.size(); app++) {
            for (int count : pods[app]) {
                state = Math.multiplyExact(state, apps.get(app).replicas() + 1) + count;
            }
        }
        return state;
    }

    /** A Job's pod ends, and an urgent pod evicts the others. */
    private int comingFirst(int app) {
        Kind kind = apps.get(app).kind();
        boolean stays = kind == Kind.URGENT_DEPLOYMENT
                || kind == Kind.DEPLOYMENT && apps.get(seeker).kind() != Kind.URGENT_DEPLOYMENT;
        return stays ? apps.get(app).replicas() - (app == seeker ? 1 : 0) : 0;
    }

    private boolean admits(int app, int node) {
        App pod = apps.get(app);
        Machine machine = machines.get(node);
        int cpu = pod.milliCpu();
        int memory = pod.mebibytes();
        int count = 1;
        for (int other = 0; other < apps.size(); other++) {
            cpu += pods[other][node] * apps.get(other).milliCpu();
            memory += pods[other][node] * apps.get(other).mebibytes();
            count += pods[other][node];
            if (clashes(app, other, node)) {
                return false;
            }
        }
        return selects(pod, machine)
                && (pod.tolerates() || machine.pool() != ToyCluster.TAINTED_POOL)
                && cpu <= machine.milliCpu()
                && memory <= machine.mebibytes()
                && count <= machine.pods()
                && pod.ties().stream().allMatch(tie -> !tie.type().isSpread() || staysSpread(app, tie, node));
    }

    private static boolean selects(App app, Machine machine) {
        return app.pool() == ToyCluster.ANY_POOL || app.pool() == machine.pool();
    }

    private int domain(Tie tie, int node) {
        return tie.type().isByZone() ? machines.get(node).zone() : node;
    }

    private boolean clashes(int app, int other, int node) {
        for (int there = 0; there < machines.size(); there++) {
            if (pods[other][there] > 0 && (repels(app, other, node, there) || repels(other, app, node, there))) {
                return true;
            }
        }
        return false;
    }

    private boolean repels(int owner, int other, int node, int there) {
        for (Tie tie : apps.get(owner).ties()) {
            boolean meet = domain(tie, node) != ToyCluster.NO_ZONE && domain(tie, node) == domain(tie, there);
            if (meet
                    && (tie.type().isApart() && tie.target() == other
                            || tie.type() == Tie.Type.HOST_PORT
                                    && apps.get(other).ties().contains(tie))) {
                return true;
            }
        }
        return false;
    }

    private boolean staysSpread(int app, Tie tie, int node) {
        App pod = apps.get(app);
        boolean needsZone = pod.ties().stream().anyMatch(any -> any.type() == Tie.Type.SPREAD_BY_ZONE);
        Map<Integer, Integer> counts = new HashMap<>();
        for (int there = 0; there < machines.size(); there++) {
            Machine machine = machines.get(there);
            if (selects(pod, machine) && (!needsZone || machine.zone() != ToyCluster.NO_ZONE)) {
                counts.merge(domain(tie, there), pods[tie.target()][there], Integer::sum);
            }
        }
        int least = counts.values().stream().min(Integer::compare).orElse(0);
        return counts.containsKey(domain(tie, node))
                && counts.get(domain(tie, node)) + (tie.target() == app ? 1 : 0) - least <= tie.maxSkew();
    }
}
