package dev.slurmstack.policy.pack;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Empty;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.read.ResourceReader;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.policy.rules.Rule;
import dev.slurmstack.policy.rules.Rules;
import dev.slurmstack.wire.PluginServer;
import dev.slurmstack.wire.Properties;
import io.grpc.stub.StreamObserver;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import pulumirpc.AnalyzerGrpc;
import pulumirpc.AnalyzerOuterClass.AnalyzeDiagnostic;
import pulumirpc.AnalyzerOuterClass.AnalyzeRequest;
import pulumirpc.AnalyzerOuterClass.AnalyzeResponse;
import pulumirpc.AnalyzerOuterClass.AnalyzeStackRequest;
import pulumirpc.AnalyzerOuterClass.AnalyzerInfo;
import pulumirpc.AnalyzerOuterClass.AnalyzerResource;
import pulumirpc.AnalyzerOuterClass.ConfigureAnalyzerRequest;
import pulumirpc.AnalyzerOuterClass.EnforcementLevel;
import pulumirpc.AnalyzerOuterClass.PolicyInfo;
import pulumirpc.Plugin.PluginInfo;

/**
 * Judges a stack for the engine. The whole-stack call carries outputs, which are empty while the kubeconfig is
 * unknown, so the inputs of each resource are kept from the calls before it.
 */
final class Analyzer extends AnalyzerGrpc.AnalyzerImplBase {
    private static final String NAME = "slurmstack";
    private static final String VERSION = Pins.SLURMSTACK_VERSION;

    private final Supplier<PolicyConfig> fromFile;
    private final Supplier<ChartRenderer> charts;
    private final Map<String, ObjectNode> inputsByUrn = new ConcurrentHashMap<>();
    private volatile PolicyConfig fromEngine = PolicyConfig.DEFAULTS;

    /** Both are read within a call, so that a mistake in them reaches the user as the engine's error. */
    Analyzer(Supplier<PolicyConfig> fromFile, Supplier<ChartRenderer> charts) {
        this.fromFile = fromFile;
        this.charts = charts;
    }

    @Override
    public void getPluginInfo(Empty request, StreamObserver<PluginInfo> engine) {
        PluginServer.answer(
                engine, () -> PluginInfo.newBuilder().setVersion(VERSION).build());
    }

    @Override
    public void getAnalyzerInfo(Empty request, StreamObserver<AnalyzerInfo> engine) {
        PluginServer.answer(engine, () -> {
            PolicyConfig config = fromFile.get();
            AnalyzerInfo.Builder info =
                    AnalyzerInfo.newBuilder().setName(NAME).setVersion(VERSION).setSupportsConfig(true);
            Rules.ALL.stream()
                    .map(Rule::about)
                    .forEach(rule -> info.addPolicies(policy(rule.id(), rule.promise(), config.levelOf(rule))));
            return info.addPolicies(
                            policy(PolicyConfig.NOT_CHECKED, "Everything could be seen.", config.levelOfNotChecked()))
                    .build();
        });
    }

    private static PolicyInfo policy(String id, String description, Level level) {
        return PolicyInfo.newBuilder()
                .setName(id)
                .setDescription(description)
                .setEnforcementLevel(EnforcementLevel.valueOf(level.name()))
                .build();
    }

    @Override
    public void configure(ConfigureAnalyzerRequest request, StreamObserver<Empty> engine) {
        PluginServer.answer(engine, () -> {
            ObjectNode written = obj();
            request.getPolicyConfigMap()
                    .forEach((id, policy) -> written.set(
                            id,
                            Properties.toJson(policy.getProperties())
                                    .put(
                                            "enforcementLevel",
                                            policy.getEnforcementLevel().name().toLowerCase(Locale.ROOT))));
            fromEngine = PolicyConfig.of("--policy-pack-config", written);
            return Empty.getDefaultInstance();
        });
    }

    @Override
    public void analyze(AnalyzeRequest request, StreamObserver<AnalyzeResponse> engine) {
        PluginServer.answer(engine, () -> {
            inputsByUrn.put(request.getUrn(), Properties.toJson(request.getProperties()));
            return AnalyzeResponse.getDefaultInstance();
        });
    }

    @Override
    public void analyzeStack(AnalyzeStackRequest request, StreamObserver<AnalyzeResponse> engine) {
        PluginServer.answer(engine, () -> {
            PolicyConfig config = fromFile.get().overriddenBy(fromEngine);
            var model = new ModelBuilder();
            ResourceReader.read(
                    request.getResourcesList().stream()
                            .map(this::sent)
                            .sorted(Comparator.comparing(SentResource::urn))
                            .toList(),
                    charts.get(),
                    model);
            return response(Judge.judge(model, config), config);
        });
    }

    private SentResource sent(AnalyzerResource resource) {
        ObjectNode outputs = Properties.toJson(resource.getProperties());
        Map<String, List<String>> dependencies = new HashMap<>();
        resource.getPropertyDependenciesMap().forEach((input, urns) -> dependencies.put(input, urns.getUrnsList()));
        String id = Json.text(outputs.path("id"));
        return new SentResource(
                resource.getUrn(),
                resource.getType(),
                resource.getName(),
                Unknown.in(id) ? "" : id,
                inputsByUrn.getOrDefault(resource.getUrn(), outputs),
                dependencies);
    }

    private static AnalyzeResponse response(Report report, PolicyConfig config) {
        AnalyzeResponse.Builder response = AnalyzeResponse.newBuilder();
        report.findings()
                .forEach(finding ->
                        response.addDiagnostics(diagnostic(finding.rule(), finding.level(), finding.sentence())));
        Level ofGaps = config.levelOfNotChecked();
        if (ofGaps != Level.DISABLED) {
            report.notChecked()
                    .forEach(gap -> response.addDiagnostics(
                            diagnostic(PolicyConfig.NOT_CHECKED, ofGaps, gap.object() + ": " + gap.reason())));
        }
        return response.build();
    }

    private static AnalyzeDiagnostic diagnostic(String rule, Level level, String message) {
        return AnalyzeDiagnostic.newBuilder()
                .setPolicyPackName(NAME)
                .setPolicyPackVersion(VERSION)
                .setPolicyName(rule)
                .setEnforcementLevel(EnforcementLevel.valueOf(level.name()))
                .setMessage(message)
                .build();
    }
}
