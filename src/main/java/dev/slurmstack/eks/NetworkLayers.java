package dev.slurmstack.eks;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The labels with which EKS says where in the network a node was launched. */
public final class NetworkLayers {
    private static final Set<String> WITH_THREE = Set.of(
            "g6e",
            "g7e",
            "hpc6a",
            "hpc6id",
            "hpc7a",
            "hpc7g",
            "hpc8a",
            "p3dn",
            "p4d",
            "p4de",
            "p5",
            "p5e",
            "p5en",
            "p6e-gb200",
            "trn1",
            "trn1n",
            "trn2",
            "trn2u");
    private static final Set<String> WITH_FOUR = Set.of("p6-b200", "p6-b300");

    public static final List<String> USUAL = keys(3);

    private NetworkLayers() {}

    /** From the top down; none for a family that reports none. */
    public static List<String> of(InstanceType type) {
        return keys(WITH_FOUR.contains(type.family()) ? 4 : WITH_THREE.contains(type.family()) ? 3 : 0);
    }

    private static List<String> keys(int layers) {
        return IntStream.rangeClosed(1, layers)
                .mapToObj(layer -> "topology.k8s.aws/network-node-layer-" + layer)
                .toList();
    }
}
