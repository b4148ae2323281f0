package dev.slurmstack.policy.network;

import dev.slurmstack.policy.model.Workload;

/**
 * A connection that must be possible.
 *
 * @param purpose what it is for, as the end of a sentence
 * @param vital whether the cluster fails for certain without it
 */
public record Flow(End from, End to, Ports ports, String purpose, boolean vital) {
    /** One end of a connection. */
    public sealed interface End {}

    public record Pods(Workload workload) implements End {
        @Override
        public String toString() {
            return workload.ref();
        }
    }

    /** Those that are in no input. */
    public enum Other implements End {
        ANYONE("any client"),
        DNS("the cluster's DNS"),
        OUTSIDE("a host that we do not see");

        private final String words;

        Other(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    static Flow between(Workload from, Workload to, Ports ports, String purpose, boolean vital) {
        return new Flow(new Pods(from), new Pods(to), ports, purpose, vital);
    }

    static Flow lookup(Workload from, boolean vital) {
        return new Flow(new Pods(from), Other.DNS, new Ports("UDP", 53, 53), "to look up names", vital);
    }

    @Override
    public String toString() {
        return "from " + from + " to " + to + " on " + ports + ", " + purpose;
    }
}
