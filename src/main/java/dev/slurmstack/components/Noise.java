package dev.slurmstack.components;

import com.pulumi.deployment.internal.DeploymentInternal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Mends what Pulumi's Java SDK logs, and the loop in which it waits. */
final class Noise {

    private static final Duration PAUSE = Duration.ofMillis(50);

    private Noise() {}

    static com.pulumi.Log log() {
        return ((com.pulumi.deployment.internal.DeploymentImpl) DeploymentInternal.getInstance()).getLog();
    }

    /**
     * The SDK sends each request to the engine as a debug message, secrets and all, and {@code --debug} and the event log
     * show those. It has no switch for that, so its logger is wrapped.
     */
    static void mend() {
        com.pulumi.Log log = log();
        try {
            java.lang.reflect.Field field = com.pulumi.Log.class.getDeclaredField("logger");
            field.setAccessible(true);
            Object logger = field.get(log);
            if (java.lang.reflect.Proxy.isProxyClass(logger.getClass())) {
                return;
            }
            pauseWhileWaiting();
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
            log.warn("With this version of Pulumi's SDK, --debug and --event-log may show secrets.");
        }
    }

    /**
     * The SDK polls its open tasks with no pause, and so keeps a core busy for as long as {@code up} waits. Each round
     * writes one line to a logger, which is the only place where a pause can be put.
     */
    private static void pauseWhileWaiting() {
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
