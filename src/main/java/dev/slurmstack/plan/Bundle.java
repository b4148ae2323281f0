package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.declare.Scope;
import java.util.function.Consumer;

/**
 * Resources that one key of the stack file causes. Bundles of one type and suffix share a component.
 *
 * @param inputs what the component publishes for the policies
 */
public record Bundle(String type, String suffix, String key, Phase phase, ObjectNode inputs, Consumer<Scope> body) {
    /** The order that keeps a mistake cheap and lets {@code destroy} finish. Each phase waits for those before it. */
    public enum Phase {
        CLUSTER,
        SERVICE_POOLS,
        /** Only the last phase waits for these. */
        PLAIN_POOLS,
        /** Namespaces wait for nodes too: on the way down, their last pods need a kubelet to end them. */
        BASE,
        SERVICES,
        SLURM,
        AFTER_SLURM,
        WORKER_POOLS,
        AUTOSCALER,
        MOVE,
        LAST;

        boolean waitsFor(Phase other) {
            return this == PLAIN_POOLS
                    ? other == CLUSTER
                    : other.compareTo(this) < 0 && (other != PLAIN_POOLS || this == LAST);
        }
    }

    public Bundle(String type, String suffix, String key, Phase phase, Consumer<Scope> body) {
        this(type, suffix, key, phase, obj(), body);
    }

    /** What must exist before the Slurm release, and belongs to its component. */
    public static Bundle ofSlurm(String key, Consumer<Scope> body) {
        return new Bundle("Slurm", "slurm", key, Phase.SLURM, body);
    }
}
