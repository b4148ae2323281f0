package dev.slurmstack.data;

/**
 * A fault of a stack file that can still be planned. It becomes a finding, so it can be waived and hinders no diff.
 *
 * @param certain false where something that we cannot see might excuse it
 */
public record Flaw(String key, boolean certain, String message, String fix) {}
