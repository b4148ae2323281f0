package dev.slurmstack.rehearsal.providers;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.google.protobuf.Empty;
import dev.slurmstack.data.Json;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.wire.PluginServer;
import io.grpc.stub.StreamObserver;
import java.nio.file.Path;
import java.util.Map;
import pulumirpc.Language;
import pulumirpc.LanguageRuntimeGrpc;
import pulumirpc.Plugin;

/** Stands in for Pulumi's Java host, which conda-forge's CLI lacks: it runs the program from our own class path. */
public final class HostStandIn extends LanguageRuntimeGrpc.LanguageRuntimeImplBase {
    /** The SDK exits with this once it has sent its error to the engine. */
    private static final int ALREADY_REPORTED = 32;

    private final Sandbox sandbox;
    private final Exec program;

    public HostStandIn(Sandbox sandbox, Exec program) {
        this.sandbox = sandbox;
        this.program = program;
    }

    @Override
    public void getPluginInfo(Empty request, StreamObserver<Plugin.PluginInfo> engine) {
        PluginServer.answer(
                engine, () -> Plugin.PluginInfo.newBuilder().setVersion("0.1.0").build());
    }

    @Override
    @SuppressWarnings("deprecation") // The call of older engines.
    public void getRequiredPlugins(
            Language.GetRequiredPluginsRequest request, StreamObserver<Language.GetRequiredPluginsResponse> engine) {
        PluginServer.answer(engine, Language.GetRequiredPluginsResponse::getDefaultInstance);
    }

    @Override
    public void run(Language.RunRequest request, StreamObserver<Language.RunResponse> engine) {
        PluginServer.answer(engine, () -> {
            Exec.Result result = sandbox.run(program.in(Path.of(request.getPwd()))
                    .with(Map.of(
                            "PULUMI_MONITOR", request.getMonitorAddress(),
                            "PULUMI_ENGINE", request.getArgs(0),
                            "PULUMI_ORGANIZATION", request.getOrganization(),
                            "PULUMI_PROJECT", request.getProject(),
                            "PULUMI_STACK", request.getStack(),
                            "PULUMI_PWD", request.getPwd(),
                            "PULUMI_DRY_RUN", Boolean.toString(request.getDryRun()),
                            "PULUMI_PARALLEL", Integer.toString(request.getParallel()),
                            "PULUMI_CONFIG",
                                    Json.merge(obj("all", request.getConfigMap())
                                                    .path("all"))
                                            .toString(),
                            "PULUMI_CONFIG_SECRET_KEYS",
                                    arr(request.getConfigSecretKeysList().toArray())
                                            .toString())));
            boolean reported = result.status() == ALREADY_REPORTED;
            return Language.RunResponse.newBuilder()
                    .setBail(reported)
                    .setError(result.succeeded() || reported ? "" : result.output())
                    .build();
        });
    }
}
