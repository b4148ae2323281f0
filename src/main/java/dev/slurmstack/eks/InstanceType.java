package dev.slurmstack.eks;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Suggest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One row of the catalog.
 *
 * @param maker who makes its accelerators; empty if it has none
 * @param interfaces how many network interfaces its default card takes
 */
public record InstanceType(
        String name,
        boolean arm,
        int vcpus,
        int threadsPerCore,
        long memoryMi,
        String maker,
        String model,
        int accelerators,
        int cards,
        int efas,
        int interfaces,
        int addressesPerInterface,
        long localDiskGb,
        List<String> usageClasses) {

    public static InstanceType parse(String name) {
        return Catalog.find(name)
                .orElseThrow(() -> new BadInput(
                        "unknown instance type \"" + name + "\". " + Suggest.sentence(name, Catalog.names())));
    }

    public String family() {
        return name.substring(0, name.indexOf('.'));
    }

    /** Empty for a type with no accelerator, and for one whose accelerator EKS has no AMI for. */
    public Optional<Vendor> vendor() {
        return Stream.of(Vendor.values())
                .filter(vendor -> accelerators > 0
                        && vendor.onEks().filter(on -> on.maker().equals(maker)).isPresent())
                .findFirst();
    }

    public String amiType() {
        return "AL2023_" + (arm ? "ARM_64_" : "x86_64_")
                + vendor().map(Vendor::name).orElse("STANDARD");
    }
}
