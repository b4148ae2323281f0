package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A lower bound on how many nodes still have room for one pod, wherever some other pods have landed.
 *
 * <p>To close a node, those must take a certain amount of one resource there: its limit. Choose any scale for each
 * resource. Let a node's price be the least of its scaled limits, and a pod's weight the greatest of its scaled
 * requests. The pods on a closed node then weigh at least its price, whichever resource closed it. So they close no more
 * nodes than their whole weight would buy, cheapest first. Every scale gives a true bound, and the better of two is used.
 */
final class Headroom {
    /** So many pods of a unit may land on the nodes. */
    record Load(Unit unit, int pods) {}

    private static final double NEVER = Double.POSITIVE_INFINITY;

    /** Rounding errors must favour the other pods. */
    private static final double MARGIN = 1 + 1e-9;

    private final List<Load> loads;
    private final double[] demand;

    /** Whatever the pods take of a resource is a multiple of this. */
    private final long[] grain;

    /** For each node that the pods could close, by resource. */
    private final List<double[]> limits = new ArrayList<>();

    private int alwaysOpen;

    private Headroom(List<Load> loads, int resources) {
        this.loads = loads;
        demand = new double[resources];
        grain = new long[resources];
        for (Load load : loads) {
            for (int resource = 0; resource < resources; resource++) {
                long amount = load.unit().amounts[resource];
                demand[resource] += amount * (double) load.pods();
                grain[resource] = commonDivisor(amount, grain[resource]);
            }
        }
    }

    static int leastOpen(Board board, BitSet nodes, long[] request, List<Load> loads) {
        var headroom = new Headroom(loads, request.length);
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            headroom.addNode(board.free(node), request);
        }
        board.spend(4L * (nodes.cardinality() + loads.size()));
        return headroom.limits.isEmpty()
                ? headroom.alwaysOpen
                : headroom.alwaysOpen
                        + Math.max(
                                headroom.unaffordable(headroom.scaleOfNodes()),
                                headroom.unaffordable(headroom.scaleOfPods()));
    }

    private static long commonDivisor(long one, long other) {
        return other == 0 ? one : commonDivisor(other, one % other);
    }

    private void addNode(long[] free, long[] request) {
        double[] limit = new double[request.length];
        boolean closable = false;
        for (int resource = 0; resource < request.length; resource++) {
            limit[resource] = NEVER;
            if (request[resource] > 0 && free[resource] < request[resource]) {
                return;
            } else if (request[resource] > 0 && grain[resource] > 0) {
                double closing = ((free[resource] - request[resource]) / grain[resource] + 1.0) * grain[resource];
                if (closing <= demand[resource] * MARGIN) {
                    limit[resource] = closing;
                    closable = true;
                }
            }
        }
        if (closable) {
            limits.add(limit);
        } else {
            alwaysOpen++;
        }
    }

    /** The mean node, which suits nodes of one shape in several sizes. */
    private double[] scaleOfNodes() {
        double[] scale = new double[demand.length];
        for (int resource = 0; resource < scale.length; resource++) {
            double sum = 0;
            int count = 0;
            for (double[] limit : limits) {
                if (limit[resource] < NEVER) {
                    sum += limit[resource];
                    count++;
                }
            }
            scale[resource] = count == 0 ? NEVER : sum / count;
        }
        return scale;
    }

    /** The mean pod, which suits nodes of several shapes. A resource that sets no price is scaled until it would. */
    private double[] scaleOfPods() {
        double[] scale = new double[demand.length];
        Arrays.fill(scale, NEVER);
        for (double[] limit : limits) {
            double price = price(limit, demand);
            for (int resource = 0; resource < scale.length; resource++) {
                scale[resource] = Math.min(scale[resource], limit[resource] / price);
            }
        }
        return scale;
    }

    private static double price(double[] limit, double[] scale) {
        double price = NEVER;
        for (int resource = 0; resource < limit.length; resource++) {
            if (limit[resource] < NEVER) {
                price = Math.min(price, limit[resource] / scale[resource]);
            }
        }
        return price;
    }

    /** How many nodes are left when the pods' weight is spent. */
    private int unaffordable(double[] scale) {
        double[] prices = new double[limits.size()];
        Arrays.setAll(prices, node -> price(limits.get(node), scale));
        Arrays.sort(prices);
        double weight = 0;
        for (Load load : loads) {
            double each = 0;
            for (int resource = 0; resource < scale.length; resource++) {
                each = Math.max(each, load.unit().amounts[resource] / scale[resource]);
            }
            // However large, a pod closes one node.
            weight += Math.min(each, prices[prices.length - 1]) * load.pods();
        }
        double left = weight * MARGIN;
        int closed = 0;
        while (closed < prices.length && prices[closed] <= left) {
            left -= prices[closed++];
        }
        return prices.length - closed;
    }
}
