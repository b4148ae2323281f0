package dev.slurmstack.eks;

import java.util.List;
import java.util.stream.IntStream;

/** One network interface of a launch template. */
public record NetworkCard(int index, int device, String interfaceType) {
    /**
     * Every EFA of the type. Only card 0 takes an address, and it keeps its second slot for pods. A type with more
     * cards than EFAs has none on card 0.
     */
    public static List<NetworkCard> withEfa(InstanceType type) {
        boolean firstIsPlain = type.cards() > type.efas();
        return IntStream.range(0, type.efas() + (firstIsPlain ? 1 : 0))
                .mapToObj(index -> index == 0
                        ? new NetworkCard(0, 0, firstIsPlain ? "interface" : "efa")
                        : new NetworkCard(index, 1, "efa-only"))
                .toList();
    }
}
