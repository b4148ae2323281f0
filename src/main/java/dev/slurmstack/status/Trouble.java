package dev.slurmstack.status;

/**
 * Something that is unhealthy.
 *
 * @param object {@code Kind/name}
 * @param next the command to run next
 */
record Trouble(String object, String cause, String next) {}
