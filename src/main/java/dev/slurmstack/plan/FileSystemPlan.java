package dev.slurmstack.plan;

/** @deprecated for the constructor of {@code SharedStorage} that takes a plan */
@Deprecated
public record FileSystemPlan(Plan plan, String name) {}
