package dev.slurmstack.status;

import dev.slurmstack.eks.Prices;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/**
 * What the nodes that exist now cost an hour, in US dollars at on-demand prices.
 *
 * @param idle the part for worker nodes that have no job; empty while Slurm does not answer
 */
record Cost(BigDecimal perHour, Optional<BigDecimal> idle) {
    /** Empty where a pool has no price, as on an existing cluster, or the Nodes cannot be read. */
    static Optional<Cost> of(Plan plan, Observed seen, List<PoolCounts> counts) {
        BigDecimal all = BigDecimal.ZERO;
        BigDecimal idle = BigDecimal.ZERO;
        for (Pool pool : plan.pools()) {
            Optional<BigDecimal> price = pool.spec().instanceType().flatMap(Prices::perHour);
            Optional<Integer> nodes = seen.nodesOf(pool).map(List::size);
            if (price.isEmpty() || nodes.isEmpty()) {
                return Optional.empty();
            }
            long busy = counts.stream()
                    .filter(found -> found.name().equals(pool.name()))
                    .flatMap(found -> found.busy().stream())
                    .findFirst()
                    .orElse(0L);
            all = all.add(price.get().multiply(BigDecimal.valueOf(nodes.get())));
            idle = idle.add(price.get()
                    .multiply(BigDecimal.valueOf(pool.isWorker() ? Math.max(0, nodes.get() - busy) : 0)));
        }
        return Optional.of(new Cost(
                cents(all),
                Optional.of(cents(idle)).filter(known -> seen.slurm().isPresent())));
    }

    private static BigDecimal cents(BigDecimal dollars) {
        return dollars.setScale(2, RoundingMode.HALF_UP);
    }

    Optional<Long> idlePercent() {
        return idle.map(
                part -> perHour.signum() == 0 ? 0 : Math.round(100 * part.doubleValue() / perHour.doubleValue()));
    }
}
