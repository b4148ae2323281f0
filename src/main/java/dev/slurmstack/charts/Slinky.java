package dev.slurmstack.charts;

import java.util.List;

/** Names that Slinky's charts and operator fix. */
public final class Slinky {
    public static final String GROUP = "slinky.slurm.net";
    public static final String VERSION = "v1beta1";
    public static final String API_VERSION = GROUP + "/" + VERSION;
    public static final List<String> KINDS = List.of("Controller", "RestApi", "Accounting", "LoginSet", "NodeSet");
    public static final int CONTROLLER_PORT = 6817;
    public static final int SLURM_UID = 401;

    /** The setting of slurm.conf in which we write a digest of Slurm's files. */
    public static final String MARKER_SETTING = "PrEpParameters";

    /** On a Node. Slinky copies it to the worker there, and never writes it. */
    public static final String TOPOLOGY_ANNOTATION = "topology.slinky.slurm.net/spec";

    private Slinky() {}

    /** Whether the image is one of Slinky's own, or a copy of one in another registry. */
    public static boolean isStock(String image) {
        return image.contains("/slinkyproject/");
    }
}
