package dev.slurmstack.policy.model;

/** Something that Helm or the API server will not take, found while reading it. */
public record Refusal(String object, Origin origin, String reason) {}
