package dev.slurmstack.status;

/**
 * Something that is unhealthy.
 *
 * @param object {@code Kind/name}
 * @param next the command to run next
 */
record Ailment(String object, String cause, String next) {}
