package dev.slurmstack.program;

import java.util.logging.Handler;
import java.util.logging.Logger;

/** Keeps the SDK from burying the engine's message. */
final class Noise {
    /** Tells the Java host that the error has been reported. */
    private static final int ALREADY_REPORTED = 32;

    private Noise() {}

    /**
     * When a resource fails, the engine reports that and hangs up. The SDK would add a stack trace about the hang-up,
     * and exit. It logs the trace here first, which is its only hook, so we exit then.
     */
    static void exitQuietlyOnHangUp() {
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            handler.setFilter(record -> {
                if ((record.getMessage() + " " + record.getThrown()).contains("resource monitor shut down")) {
                    Runtime.getRuntime().halt(ALREADY_REPORTED);
                }
                return true;
            });
        }
    }
}
