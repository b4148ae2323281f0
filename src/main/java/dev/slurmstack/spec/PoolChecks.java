package dev.slurmstack.spec;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks between the keys of pools. */
record PoolChecks(StackSpec spec, Mistakes mistakes) {
    private static final Set<String> RESERVED = Set.of("all", "default");

    void run() {
        mistakes.addIf(
                spec.pools().isEmpty() && mistakes.isWhole("pools"),
                "pools",
                "there is no node for any pod. Add a pool.");
        spec.pools().forEach((name, pool) -> {
            String path = "pools." + name;
            mistakes.addIf(
                    RESERVED.contains(name), path, "Slurm keeps the name " + name + " for itself. Choose another.");
            mistakes.addIf(
                    !pool.isWorker() && pool.size() == 0,
                    path + ".size",
                    "a system pool needs nodes for the services. Use 1 or more.");
            checkRange(path + ".size", pool);
            if (spec.eks().isPresent() && spec.existing().isEmpty()) {
                checkOnEks(path, pool);
                new InstanceChecks(path, pool, spec.eks().get(), mistakes).run();
            } else if (spec.existing().isPresent() && spec.eks().isEmpty()) {
                checkExisting(path, pool);
                spec.pools().forEach((otherName, other) -> checkToldApart(name, pool, otherName, other));
            }
        });
    }

    private void checkRange(String path, PoolSpec pool) {
        SizeSpec size = pool.range();
        if (mistakes.isWhole(path)) {
            mistakes.addIf(size.min() > size.max(), path + ".min", "is more than `max`. Correct one.");
            mistakes.addIf(
                    size.scales() && !pool.isWorker(), path, "a system pool has no queue to follow. Use one number.");
            mistakes.addIf(
                    size.idle().compareTo(Duration.ofHours(1)) > 0,
                    path + ".idle",
                    "is more than the 1h that Kubernetes' autoscaler can wait. Use less, or raise `min`.");
        }
    }

    private void checkOnEks(String path, PoolSpec pool) {
        mistakes.addIf(
                pool.instanceType().isEmpty(),
                path + ".instanceType",
                "is required on EKS. Add one, such as m7i.xlarge.");
        mistakes.addIf(
                !pool.allocatable().isEmpty(), path + ".allocatable", "follows from instanceType on EKS. Remove it.");
        mistakes.addIf(pool.cpus().isPresent(), path + ".cpus", "follows from instanceType on EKS. Remove it.");
        mistakes.addIf(
                pool.accelerator().isPresent(),
                path + ".accelerator",
                "follows from instanceType on EKS, and any other needs an `existing` cluster. Remove it.");
        mistakes.addIf(
                pool.diskSize()
                        .filter(size -> size.units() < 20 * Quantity.GI || size.units() > 16384 * Quantity.GI)
                        .isPresent(),
                path + ".diskSize",
                "is out of range. Use 20Gi to 16Ti.");
        pool.instanceType().ifPresent(type -> {
            mistakes.addIf(
                    !type.maker().isEmpty() && type.vendor().isEmpty(),
                    path + ".instanceType",
                    type.name() + " has "
                            + (type.accelerators() == 0 ? "a fraction of a GPU" : type.maker() + " accelerators")
                            + ", which we cannot drive. Choose a type with whole NVIDIA GPUs, with Neuron devices, or with none.");
            mistakes.addIf(
                    !pool.isWorker() && type.vendor().isPresent(),
                    path + ".instanceType",
                    "a system pool would leave the accelerators of " + type.name()
                            + " idle. Choose a type such as m7i.xlarge.");
        });
        pool.labels().forEach((key, value) -> {
            ManagedNodes.labelFault(key, value).ifPresent(fault -> mistakes.add(path + ".labels." + key, fault));
            mistakes.addIf(
                    Set.of(Labels.POOL, Labels.ROLE, Labels.EFA).contains(key),
                    path + ".labels." + key,
                    "is set for you. Remove it.");
        });
        pool.taints()
                .forEach(taint ->
                        ManagedNodes.taintFault(taint).ifPresent(fault -> mistakes.add(path + ".taints", fault)));
        checkTaintsDiffer(path, pool);
    }

    private void checkTaintsDiffer(String path, PoolSpec pool) {
        mistakes.addIf(
                pool.taints().stream()
                                .map(taint -> taint.key() + ":" + taint.effect())
                                .distinct()
                                .count()
                        < pool.taints().size(),
                path + ".taints",
                "two taints have the same key and effect. Keep one.");
    }

    private void checkExisting(String path, PoolSpec pool) {
        Stream.of(
                        "instanceType",
                        "version",
                        "zone",
                        "diskSize",
                        "efa",
                        "capacity",
                        "amiRelease",
                        "subnet",
                        "localScratch")
                .forEach(key -> mistakes.addIf(
                        mistakes.isWritten(path + "." + key),
                        path + "." + key,
                        "is for EKS. Describe existing nodes with labels, taints and allocatable."));
        pool.labels()
                .forEach((key, value) ->
                        Labels.fault(key, value).ifPresent(fault -> mistakes.add(path + ".labels." + key, fault)));
        checkTaintsDiffer(path, pool);
        if (!mistakes.isWhole(path + ".allocatable")) {
            return;
        }
        mistakes.addIf(
                !pool.allocatable().keySet().containsAll(List.of(Resources.CPU, Resources.MEMORY)),
                path + ".allocatable",
                "needs cpu and memory. Copy them from `kubectl describe node`.");
        mistakes.addIf(
                Optional.ofNullable(pool.allocatable().get(Resources.MEMORY))
                        .filter(memory -> memory.units() < 64 * Quantity.MI)
                        .isPresent(),
                path + ".allocatable.memory",
                "is less than 64Mi. A number with no unit is bytes: add Gi.");
        mistakes.addIf(
                pool.cpus()
                        .filter(cpus ->
                                cpus * 1000L < Resources.of(pool.allocatable()).get(Resources.CPU))
                        .isPresent(),
                path + ".cpus",
                "is less than allocatable.cpu, and a machine has at least what it offers. Raise it.");
        pool.accelerator()
                .map(AcceleratorSpec::resourceName)
                .filter(resource -> Resources.of(pool.allocatable()).get(resource) == 0)
                .ifPresent(resource -> mistakes.add(
                        path + ".accelerator",
                        "allocatable offers no " + resource + ". Add it there, or set `resource`. "
                                + Suggest.sentence(
                                        resource,
                                        pool.allocatable().keySet().stream()
                                                .filter(Resources::isExtended)
                                                .toList())));
    }

    /** Otherwise one pool's workers take the other's nodes, and that pool's stay Pending. */
    private void checkToldApart(String name, PoolSpec pool, String otherName, PoolSpec other) {
        boolean wouldStray = Labels.contain(other.labels(), pool.labels())
                && pool.taints()
                        .containsAll(
                                other.taints().stream().filter(Taint::repels).toList())
                && pool.accelerator()
                        .map(accelerator -> other.allocatable().containsKey(accelerator.resourceName()))
                        .orElse(true);
        mistakes.addIf(
                !name.equals(otherName)
                        && pool.isWorker()
                        && wouldStray
                        && mistakes.isWhole("pools." + name)
                        && mistakes.isWhole("pools." + otherName),
                "pools." + name + ".labels",
                "nothing keeps this pool's workers off the nodes of pool " + otherName
                        + ". Add a label that only its own nodes have.");
    }
}
