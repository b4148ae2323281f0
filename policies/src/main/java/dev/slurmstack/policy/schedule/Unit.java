package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Accelerators;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A workload as the scheduler sees it. {@link Ties} and {@link Solution} fill it in; after that nothing changes it. */
final class Unit {
    /**
     * A topology spread constraint.
     *
     * @param eligible the nodes whose domains it compares
     * @param domains how many those are; more if {@code minDomains} asks for more
     */
    record Spread(Tally tally, int maxSkew, BitSet eligible, int domains) {}

    final int number;
    final Workload workload;
    final Resources requests;
    final long accelerators;
    final int replicas;
    private final boolean fixed;

    /** By the board's number for each resource. */
    long[] amounts;

    /** The nodes that its selectors, tolerations and volumes allow. */
    BitSet reach;

    /** Those of them on which one pod has room beside the pods that are there from the start. */
    BitSet feasible;

    /** Host ports and anti-affinity, its own and that of others. */
    final List<Tally> avoids = new ArrayList<>(0);

    final List<Tally> needs = new ArrayList<>(0);
    final List<Spread> spreads = new ArrayList<>(0);

    /** The tallies that count its pods. */
    final Set<Tally> feeds = new LinkedHashSet<>(0);

    Unit(int number, Workload workload) {
        this.number = number;
        this.workload = workload;
        requests = workload.pod().requests();
        accelerators = Accelerators.count(requests);
        replicas = workload.replicas().orElse(1);
        fixed = workload.isDaemon() || workload.pod().nodeName().isPresent();
    }

    /** Its pods are on their nodes before the scheduler has any choice. */
    boolean isFixed() {
        return fixed;
    }

    /** Other pods can make room for it, as well as take room from it. */
    boolean isOrderSensitive() {
        return !needs.isEmpty() || !spreads.isEmpty();
    }

    boolean isTied() {
        return !avoids.isEmpty() || isOrderSensitive();
    }

    Stream<Tally> watched() {
        return Stream.of(avoids.stream(), needs.stream(), spreads.stream().map(Spread::tally))
                .flatMap(Function.identity());
    }
}
