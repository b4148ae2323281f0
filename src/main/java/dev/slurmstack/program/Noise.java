package dev.slurmstack.program;

import com.pulumi.deployment.internal.DeploymentInternal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Mends what Pulumi's Java SDK logs, and the loop in which it waits. */
final class Noise {
    /** Tells the Java host that the error has been reported. */
    private static final int ALREADY_REPORTED = 32;

    private static final Duration PAUSE = Duration.ofMillis(50);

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

    /**
     * The SDK sends each request to the engine as a debug message, secrets and all, and {@code --debug} and the event log
     * show those. It has no switch for that, so its logger is wrapped.
     */
    static void keepSecretsOutOfDebug(com.pulumi.context.LoggingContext context) {
        try {
            java.lang.reflect.Field inner = context.getClass().getDeclaredField("log");
            inner.setAccessible(true);
            Object log = inner.get(context);
            java.lang.reflect.Field field = com.pulumi.Log.class.getDeclaredField("logger");
            field.setAccessible(true);
            Object logger = field.get(log);
            field.set(
                    log,
                    java.lang.reflect.Proxy.newProxyInstance(
                            field.getType().getClassLoader(),
                            new Class<?>[] {field.getType()},
                            (proxy, method, arguments) -> method.getName().equals("debugAsync")
                                            && String.valueOf(arguments[0])
                                                    .contains(dev.slurmstack.wire.Properties.SECRET)
                                    ? CompletableFuture.completedFuture(null)
                                    : method.invoke(logger, arguments)));
        } catch (ReflectiveOperationException e) {
            context.warn("With this version of Pulumi's SDK, --debug and --event-log may show secrets.");
        }
    }

    /**
     * The SDK polls its open tasks with no pause, and so keeps a core busy for as long as {@code up} waits. Each round
     * writes one line to a logger, which is the only place where a pause can be put.
     */
    static void pauseWhileWaiting() {
        try {
            Object runner = DeploymentInternal.getInstance().getRunner();
            java.lang.reflect.Field field = runner.getClass().getDeclaredField("standardLogger");
            field.setAccessible(true);
            Logger logger = (Logger) field.get(runner);
            field.set(runner, new Logger(logger.getName(), null) {
                @Override
                public void log(Level level, String message) {
                    if (message.startsWith("Remaining tasks")) {
                        LockSupport.parkNanos(PAUSE.toNanos());
                    }
                    logger.log(level, message);
                }
            });
        } catch (ReflectiveOperationException ignored) {
            // Another version of the SDK waits in its own way, which costs only processor time.
        }
    }
}
