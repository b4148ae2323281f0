package dev.slurmstack.tools;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polling. */
public final class Waits {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private Waits() {}

    /** Whether the condition came to hold in time. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long end = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - end > 0) {
                return false;
            }
            sleep(INTERVAL);
        }
        return true;
    }

    /** Tries again while the action throws. The last try's exception goes to the caller. */
    public static void retry(Duration limit, Runnable action) {
        boolean done = until(limit, () -> {
            try {
                action.run();
                return true;
            } catch (RuntimeException notYet) {
                return false;
            }
        });
        if (!done) {
            action.run();
        }
    }

    public static void sleep(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ToolFailure("interrupted", e);
        }
    }
}
