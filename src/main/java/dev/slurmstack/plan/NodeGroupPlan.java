package dev.slurmstack.plan;

import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.kube.Taint;
import java.util.List;
import java.util.Map;

/** A managed node group and its launch template. */
public record NodeGroupPlan(
        InstanceType type, int size, List<String> zones, int diskGi, Map<String, String> labels, List<Taint> taints) {
    public String capacityType() {
        return "ON_DEMAND";
    }

    /** EKS refuses a maximum of zero. */
    public int maxSize() {
        return Math.max(1, size);
    }
}
