package dev.slurmstack.plan;

import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.LocalDisks;
import dev.slurmstack.eks.NetworkCard;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.spec.CapacitySpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A managed node group and its launch template.
 *
 * @param subnets the names of its subnets in the {@link NetworkPlan}
 * @param cards empty without EFA
 */
public record NodeGroupPlan(
        InstanceType type,
        int size,
        List<String> zones,
        List<String> subnets,
        int diskGi,
        Map<String, String> labels,
        List<Taint> taints,
        List<NetworkCard> cards,
        CapacitySpec capacity,
        Optional<String> amiRelease,
        boolean localScratch) {

    public String capacityType() {
        return isBlock() ? "CAPACITY_BLOCK" : capacity.spot() ? "SPOT" : "ON_DEMAND";
    }

    public boolean isBlock() {
        return capacity.block().isPresent();
    }

    /** A reservation may have no room for the extra nodes that EKS starts an update with. */
    public boolean isReserved() {
        return capacity.target().isPresent();
    }

    public boolean hasEfa() {
        return !cards.isEmpty();
    }

    /** Reserved instances are placed already, and any other group makes them look unavailable. */
    public boolean needsPlacementGroup() {
        return hasEfa() && !isReserved();
    }

    /** EKS refuses a maximum of zero. */
    public int maxSize() {
        return Math.max(1, size);
    }

    Resources allocatable() {
        return Allocatable.of(type, localScratch ? LocalDisks.gibibytes(type) : diskGi, hasEfa() ? type.efas() : 0);
    }
}
