package dev.slurmstack.policy.model;

/** Something that could not be seen. It never counts as a pass. */
public record NotChecked(String object, String reason) {}
