package dev.slurmstack.wire;

import io.grpc.BindableService;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.logging.Logger;

/** Serves one plugin on a free loopback port. */
public final class PluginServer implements AutoCloseable {
    /** The engine's own limit. It sends a whole stack as one message. */
    private static final int MOST_MESSAGE_BYTES = 400 << 20;

    /** The engine probes with an empty method name, for which gRPC logs a stack trace. Held, or the level is lost. */
    private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

    private final Server server;

    public PluginServer(BindableService service) {
        GRPC_LOG.setLevel(java.util.logging.Level.OFF);
        try {
            server = NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
                    .maxInboundMessageSize(MOST_MESSAGE_BYTES)
                    .addService(service)
                    .build()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return server.getPort();
    }

    /** Answers a call, or fails it with the message of what went wrong. */
    public static <T> void answer(StreamObserver<T> caller, Supplier<T> response) {
        try {
            caller.onNext(response.get());
            caller.onCompleted();
        } catch (RuntimeException e) {
            caller.onError(Status.UNKNOWN
                    .withDescription(Objects.toString(e.getMessage(), e.toString()))
                    .asException());
        }
    }

    @Override
    public void close() {
        server.shutdownNow();
    }
}
