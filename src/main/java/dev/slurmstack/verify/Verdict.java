package dev.slurmstack.verify;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Words;
import java.util.Locale;

/**
 * What one check found.
 *
 * @param check its stable id
 * @param subject the partition, pool or user that it was made on
 * @param remedy what to do; empty when it passed
 */
public record Verdict(String check, String subject, Status status, String message, String remedy) {
    public enum Status {
        PASSED,
        WARNING,
        SKIPPED,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A check that is about to be made. */
    public record Of(String check, String subject) {
        public Verdict passed(String message) {
            return new Verdict(check, subject, Status.PASSED, message, "");
        }

        public Verdict warning(String message, String remedy) {
            return new Verdict(check, subject, Status.WARNING, message, remedy);
        }

        public Verdict skipped(String message, String remedy) {
            return new Verdict(check, subject, Status.SKIPPED, message, remedy);
        }

        public Verdict failed(String message, String remedy) {
            return new Verdict(check, subject, Status.FAILED, message, remedy);
        }

        public Verdict noIdleNode() {
            return skipped(
                    "No node that it needs is idle, and it never waits behind people's jobs.",
                    "Run it again when one is.");
        }
    }

    public String text() {
        return "%-7s  %s  %s: %s".formatted(status, check, subject, Words.oneLine(message))
                + (remedy.isEmpty() ? "" : "\n         Remedy: " + remedy);
    }

    public ObjectNode toJson() {
        return obj(
                "check", check, "subject", subject, "status", status.toString(), "message", message, "remedy", remedy);
    }
}
