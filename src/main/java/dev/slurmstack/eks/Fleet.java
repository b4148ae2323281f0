package dev.slurmstack.eks;

import java.util.List;
import java.util.Optional;

/**
 * The instances that one pool asks of EC2.
 *
 * @param name the {@code Name} tag of each instance
 * @param reservation the id of its reservation or its Capacity Block
 */
public record Fleet(
        String stack,
        String pool,
        String name,
        List<InstanceType> types,
        List<String> zones,
        ManagedNodes.Range size,
        boolean spot,
        Optional<String> reservation,
        boolean block) {
    /** The tag that names the stack, on all that it creates. */
    public static final String STACK_TAG = "slurmstack:stack";

    public List<String> typeNames() {
        return types.stream().map(InstanceType::name).toList();
    }

    /** Of one node. Its types all have as many. */
    public long vcpus() {
        return types.get(0).vcpus();
    }
}
