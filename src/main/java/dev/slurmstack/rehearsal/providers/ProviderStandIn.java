package dev.slurmstack.rehearsal.providers;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.protobuf.Empty;
import com.google.protobuf.Struct;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.wire.PluginServer;
import dev.slurmstack.wire.Properties;
import io.grpc.stub.StreamObserver;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import pulumirpc.Plugin;
import pulumirpc.Provider;
import pulumirpc.ResourceProviderGrpc;

/** The provider protocol, for a stand-in that only has to put resources in place and take them away. */
public abstract class ProviderStandIn extends ResourceProviderGrpc.ResourceProviderImplBase {
    private final String version;
    private final AtomicLong serial = new AtomicLong();
    private final Map<String, SentResource> byId = new ConcurrentHashMap<>();

    ProviderStandIn(String version) {
        this.version = version;
    }

    /** The outputs that the real provider would compute. */
    abstract ObjectNode computed(SentResource resource);

    /** Creates the resource, or updates it. */
    abstract void put(SentResource resource);

    abstract void remove(SentResource resource);

    /** The inputs whose change replaces a resource of this type. */
    abstract Set<String> replacing(String type);

    /** Whether the old resource must go before its replacement can come. */
    abstract boolean deletesBeforeReplacing();

    /** What exists now. */
    public final List<SentResource> resources() {
        return byId.values().stream()
                .sorted(Comparator.comparing(SentResource::urn))
                .toList();
    }

    @Override
    public final void attach(Plugin.PluginAttach request, StreamObserver<Empty> engine) {
        PluginServer.answer(engine, Empty::getDefaultInstance);
    }

    @Override
    public final void getPluginInfo(Empty request, StreamObserver<Plugin.PluginInfo> engine) {
        PluginServer.answer(
                engine, () -> Plugin.PluginInfo.newBuilder().setVersion(version).build());
    }

    @Override
    public final void configure(Provider.ConfigureRequest request, StreamObserver<Provider.ConfigureResponse> engine) {
        PluginServer.answer(
                engine,
                () -> Provider.ConfigureResponse.newBuilder()
                        .setSupportsPreview(true)
                        .build());
    }

    @Override
    public final void check(Provider.CheckRequest request, StreamObserver<Provider.CheckResponse> engine) {
        PluginServer.answer(
                engine,
                () -> Provider.CheckResponse.newBuilder()
                        .setInputs(request.getNews())
                        .build());
    }

    @Override
    public final void diff(Provider.DiffRequest request, StreamObserver<Provider.DiffResponse> engine) {
        PluginServer.answer(engine, () -> {
            ObjectNode before = Properties.toJson(request.getOldInputs());
            ObjectNode after = Properties.toJson(request.getNews());
            List<String> replaces = replacing(
                            resource(request.getUrn(), "", request.getNews()).type())
                    .stream()
                    .filter(path -> !Json.at(before, path).equals(Json.at(after, path)))
                    .toList();
            return Provider.DiffResponse.newBuilder()
                    .setChanges(
                            before.equals(after)
                                    ? Provider.DiffResponse.DiffChanges.DIFF_NONE
                                    : Provider.DiffResponse.DiffChanges.DIFF_SOME)
                    .addAllReplaces(replaces)
                    .addAllDiffs(Json.sorted(Json.merge(before, after)).keySet().stream()
                            .filter(key -> !before.path(key).equals(after.path(key)))
                            .toList())
                    .setDeleteBeforeReplace(deletesBeforeReplacing())
                    .build();
        });
    }

    @Override
    public final void create(Provider.CreateRequest request, StreamObserver<Provider.CreateResponse> engine) {
        PluginServer.answer(engine, () -> {
            String id = request.getPreview() ? "" : "stand-in-" + serial.incrementAndGet();
            SentResource resource = resource(request.getUrn(), id, request.getProperties());
            ObjectNode computed = computed(resource);
            if (request.getPreview()) {
                computed.properties().forEach(output -> output.setValue(TextNode.valueOf(Unknown.VALUE)));
            } else {
                keep(resource);
            }
            return Provider.CreateResponse.newBuilder()
                    .setId(id)
                    .setProperties(Properties.toStruct(Json.merge(resource.inputs(), computed)))
                    .build();
        });
    }

    @Override
    public final void update(Provider.UpdateRequest request, StreamObserver<Provider.UpdateResponse> engine) {
        PluginServer.answer(engine, () -> {
            SentResource resource = resource(request.getUrn(), request.getId(), request.getNews());
            if (!request.getPreview()) {
                keep(resource);
            }
            return Provider.UpdateResponse.newBuilder()
                    .setProperties(Properties.toStruct(Json.merge(resource.inputs(), computed(resource))))
                    .build();
        });
    }

    @Override
    public final void read(Provider.ReadRequest request, StreamObserver<Provider.ReadResponse> engine) {
        PluginServer.answer(
                engine,
                () -> Provider.ReadResponse.newBuilder()
                        .setId(byId.containsKey(request.getId()) ? request.getId() : "")
                        .setProperties(request.getProperties())
                        .setInputs(request.getInputs())
                        .build());
    }

    @Override
    public final void delete(Provider.DeleteRequest request, StreamObserver<Empty> engine) {
        PluginServer.answer(engine, () -> {
            Optional.ofNullable(byId.get(request.getId())).ifPresent(this::remove);
            byId.remove(request.getId());
            return Empty.getDefaultInstance();
        });
    }

    private void keep(SentResource resource) {
        put(resource);
        byId.put(resource.id(), resource);
    }

    private static SentResource resource(String urn, String id, Struct inputs) {
        String[] parts = urn.split("::", 4);
        return new SentResource(
                urn,
                parts[2].substring(parts[2].lastIndexOf('$') + 1),
                parts[3],
                id,
                Properties.toJson(inputs),
                Map.of());
    }
}
