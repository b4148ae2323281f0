package dev.slurmstack.placing;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.PodTemplates;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.List;

/**
 * The cluster that a release goes to, and so what each of its pods must be given.
 *
 * @param stack the placement of the stack's services
 * @param own what the release's own keys add to that
 */
public record Ground(List<PoolNodes> pools, Placement stack, Placement own, String kubernetesVersion) {
    Placement ofServices() {
        return stack.refinedBy(own);
    }

    /** Only a selector that was written for this release narrows a DaemonSet. */
    Placement ofDaemons() {
        return own.tolerating(stack.tolerations()).tolerating(tolerationsFor(pools));
    }

    /** @param seat as the chart renders it with no help from us */
    Placement wantedBy(Seat seat) {
        return switch (seat.role()) {
            case DAEMON -> ofDaemons();
            case SERVICE -> forService(seat);
            // A selector would pin a DaemonSet, and nobody would notice.
            case UNKNOWN -> Placement.ANYWHERE.tolerating(ofServices().tolerations());
        };
    }

    /** A pod that only other pools suit, by its own selectors or its devices, is let go there. */
    private Placement forService(Seat seat) {
        List<PoolNodes> suiting = suiting(seat);
        // Where the stack's own services have no node, it is the stack's placement that must be mended.
        if (suiting.isEmpty()
                || pools.stream().noneMatch(stack::admits)
                || suiting.stream().anyMatch(ofServices()::admits)) {
            return ofServices();
        }
        Placement unpinned = own.tolerating(stack.tolerations());
        return suiting.stream().anyMatch(seat.placement().and(unpinned)::admits)
                ? unpinned
                : unpinned.tolerating(tolerationsFor(suiting));
    }

    /** The pools that its selectors match and that have its devices, tainted or not. */
    List<PoolNodes> suiting(Seat seat) {
        Placement selectors = seat.placement().tolerating(tolerationsFor(pools));
        Resources devices = requestsOf(seat).only(Resources::isExtended);
        return pools.stream()
                .filter(selectors::admits)
                .filter(pool -> devices.amounts().keySet().stream()
                        .allMatch(device -> pool.allocatable().get(device) > 0))
                .toList();
    }

    /** An amount that cannot be read counts as none here. The rules report it. */
    static Resources requestsOf(Seat seat) {
        try {
            return PodTemplates.requestsOf(seat.spec());
        } catch (BadInput e) {
            return Resources.NONE;
        }
    }

    static List<Toleration> tolerationsFor(List<PoolNodes> pools) {
        return pools.stream()
                .flatMap(pool -> pool.taints().stream())
                .filter(Taint::repels)
                .map(Taint::toleration)
                .distinct()
                .toList();
    }
}
