package dev.slurmstack.diff;

/** What a change does to the people who use the cluster, from the least to the worst. */
public enum Effect {
    HARMLESS("harmless"),
    RESTARTS_DAEMONS("restarts daemons"),
    /** A field that nothing has a class for. It may do any harm, so it counts as disruptive. */
    UNKNOWN("effect unknown"),
    ENDS_JOBS("ends running jobs"),
    REPLACES_NODES("replaces nodes"),
    LOSES_DATA("loses data"),
    REFUSED("refused by the cluster");

    private final String words;

    Effect(String words) {
        this.words = words;
    }

    /** On a protected stack, these need an acknowledgement. */
    public boolean disrupts() {
        return compareTo(UNKNOWN) >= 0;
    }

    @Override
    public String toString() {
        return words;
    }
}
