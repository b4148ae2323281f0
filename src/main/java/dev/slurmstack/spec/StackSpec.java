package dev.slurmstack.spec;

import java.util.Map;
import java.util.Optional;

/** A whole stack file. */
public record StackSpec(
        @Key(
                value = "The cluster's name. It is part of every resource's name, so a change replaces everything.",
                form = Form.NAME)
        String name,

        @Key("Build a new EKS cluster. Give this or `existing`.")
        Optional<EksSpec> eks,

        @Key("Use a cluster that exists. Give this or `eks`.")
        Optional<ExistingSpec> existing,

        @Key(
                value = "Node pools by name. Each worker pool becomes a NodeSet and a partition of that name.",
                form = Form.NAME)
        Map<String, PoolSpec> pools,

        @Key(
                value = "Where every service pod may run. With a system pool it is derived, and this refines it.",
                orElse = "{}")
        PlacementSpec placement,

        @Key(value = "Shared file systems by name, mounted on login and workers. EKS only.", form = Form.NAME)
        Map<String, StorageSpec> storage) {}
