package dev.slurmstack.capacity;

import dev.slurmstack.eks.InstanceType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One of EC2's limits on the vCPUs that an account runs in a region.
 *
 * @param code as Service Quotas names it
 */
record VcpuQuota(String name, String code) {
    /** @param letters those before the first digit of a type's name */
    private record Family(String name, String letters, String onDemand, Optional<String> spot) {
        Family(String name, String letters, String onDemand, String spot) {
            this(name, letters, onDemand, Optional.of(spot));
        }
    }

    private static final String SPOT_P = "L-7212CCBC";

    private static final List<Family> FAMILIES = List.of(
            new Family("Standard", "[acdhimrtz]|im|is", "L-1216C47A", "L-34B43A08"),
            new Family("DL", "dl", "L-6E869C2A", "L-85EED4F7"),
            new Family("F", "f", "L-74FC7D96", "L-88CF9481"),
            new Family("G and VT", "g|gr|vt", "L-DB2E81BA", "L-3819A6DF"),
            new Family("Inf", "inf", "L-1945791B", "L-B5D1601B"),
            new Family("P", "p", "L-417A185B", SPOT_P),
            new Family("Trn", "trn", "L-2C3B7624", "L-6B0D517C"),
            new Family("X", "x", "L-7295265B", "L-E3A00192"),
            new Family("HPC", "hpc", "L-F7808C92", Optional.empty()),
            new Family("High Memory", "u", "L-43DA4232", Optional.empty()));

    static Optional<VcpuQuota> of(InstanceType type, boolean spot) {
        String letters = type.name().replaceFirst("[^a-z].*", "");
        return FAMILIES.stream()
                .filter(family -> letters.matches(family.letters()))
                .findFirst()
                .flatMap(family -> spot
                        ? family.spot().map(code -> new VcpuQuota("Spot " + family.name(), code))
                        : Optional.of(new VcpuQuota("On-Demand " + family.name(), family.onDemand())));
    }

    /** The codes of quotas that add to it where an account has them. Some count Spot P5 apart from the other P types. */
    Stream<String> supplements() {
        return code.equals(SPOT_P) ? Stream.of("L-C4BD4855") : Stream.empty();
    }
}
