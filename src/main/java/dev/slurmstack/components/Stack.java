package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.data.Json;
import dev.slurmstack.plan.Plan;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A whole cluster: every part, in the order that keeps a mistake cheap and lets {@code destroy} finish. */
public final class Stack extends SlurmOutputs {
    public Stack(String name, StackArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public Stack(String name, StackArgs args, ComponentResourceOptions options) {
        this(name, composed(name, args).whole(), options);
    }

    /** @deprecated use {@link StackArgs}, whose {@code file} reads a stack file */
    @Deprecated
    public Stack(String name, Plan plan, ComponentResourceOptions options) {
        this(name, plan, Map.of(), options);
    }

    /** @deprecated use {@link StackArgs}, whose {@code file} reads a stack file */
    @Deprecated
    public Stack(String name, Plan plan, Map<String, Output<String>> secrets, ComponentResourceOptions options) {
        this(name, Composition.of(plan, secrets), options);
    }

    private Stack(String name, Composition composition, ComponentResourceOptions options) {
        super("Stack", name, composition, options);
        register("", bundle -> true);
        warnOfWhatTheGateFound();
    }

    private static Composition composed(String name, StackArgs args) {
        return Composition.of("Stack " + name, Json.overlay(obj("name", name), args.keys()), "", key -> true);
    }

    /** Internal: a stack that is registered only once its plan has passed the check. */
    public static Stack checked(String name, StackArgs args, ComponentResourceOptions options, Consumer<Plan> check) {
        Composition composition = composed(name, args);
        plainly(composition.plan()::declarations);
        check.accept(composition.plan());
        return new Stack(name, composition, options);
    }

    /** Internal. */
    public static Stack of(Plan plan) {
        return new Stack(plan.name(), Composition.of(plan, Map.of()), ComponentResourceOptions.Empty);
    }

    /** The cluster that it made or was given. */
    public Cluster cluster() {
        return registrar.child(Cluster.class);
    }

    /** The same on EKS, with its VPC, its subnets and its nodes' role. */
    public Optional<EksCluster> eks() {
        return composition.plan().eks().map(eks -> registrar.child(EksCluster.class));
    }

    /** The Slurm release, for something of yours to depend on. */
    public Slurm slurm() {
        return registrar.child(Slurm.class);
    }

    /** The gate. What depends on it waits until jobs have run. */
    public Readiness readiness() {
        return registrar.child(Readiness.class);
    }
}
