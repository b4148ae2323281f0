package dev.slurmstack.rehearsal.cluster;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The local API server, in terms of {@link KubeObject}s. */
public final class Api implements AutoCloseable {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final int NOT_FOUND = 404;

    /** A CRD is served a moment after it is stored. */
    private static final Duration DISCOVERY_LIMIT = Duration.ofSeconds(10);

    private final KubernetesClient client;
    private final Map<String, ResourceDefinitionContext> kinds = new ConcurrentHashMap<>();

    /** Starts from an empty config, so that neither the user's kubeconfig nor their proxy is read. */
    public Api(Access access) {
        client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl(access.server())
                        .withCaCertData(access.certificateAuthority())
                        .withOauthToken(access.token())
                        .withRequestRetryBackoffLimit(0)
                        .withRequestTimeout(60_000)
                        .build())
                .build();
    }

    public KubernetesClient client() {
        return client;
    }

    boolean isReady() {
        try {
            return "ok".equals(client.raw("/readyz"))
                    && client.namespaces().withName("kube-system").get() != null;
        } catch (KubernetesClientException notYet) {
            return false;
        }
    }

    /** Server-side, and strict: a field that the schema lacks is refused. */
    public KubeObject apply(KubeObject object) {
        if (!Waits.until(DISCOVERY_LIMIT, () -> serves(object.apiVersion(), object.kind()))) {
            throw new ToolFailure("the API server has no kind " + object.kind() + " in " + object.apiVersion()
                    + ", for " + object.ref());
        }
        PatchContext apply = new PatchContext.Builder()
                .withPatchType(PatchType.SERVER_SIDE_APPLY)
                .withFieldManager("slurmstack-rehearsal")
                .withFieldValidation(FieldValidateable.Validation.STRICT.parameterValue())
                .withForce(true)
                .build();
        try {
            return wrap(named(object).patch(apply, object.json().toString()));
        } catch (KubernetesClientException e) {
            throw refusal(object, e);
        }
    }

    /** Unlike {@link #apply}, this keeps the status that a Node is registered with. */
    public KubeObject create(KubeObject object) {
        try {
            var resource = MAPPER.convertValue(object.json(), GenericKubernetesResource.class);
            var all = all(object.apiVersion(), object.kind());
            return wrap((object.namespace().isEmpty() ? all : all.inNamespace(object.namespace()))
                    .resource(resource)
                    .create());
        } catch (KubernetesClientException e) {
            throw refusal(object, e);
        }
    }

    /** A JSON merge patch. */
    public void patch(KubeObject object, ObjectNode fields) {
        named(object).patch(PatchContext.of(PatchType.JSON_MERGE), fields.toString());
    }

    public void patchStatus(KubeObject object, ObjectNode status) {
        named(object)
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        obj("status", status).toString());
    }

    public Optional<KubeObject> get(KubeObject object) {
        return serves(object.apiVersion(), object.kind())
                ? Optional.ofNullable(named(object).get()).map(Api::wrap)
                : Optional.empty();
    }

    /** In every namespace; none if the kind is not served. */
    public List<KubeObject> list(String apiVersion, String kind) {
        try {
            return serves(apiVersion, kind)
                    ? all(apiVersion, kind).inAnyNamespace().list().getItems().stream()
                            .map(item -> new KubeObject(wrap(item)
                                    .json()
                                    .put("apiVersion", apiVersion)
                                    .put("kind", kind)))
                            .toList()
                    : List.of();
        } catch (KubernetesClientException e) {
            if (e.getCode() == NOT_FOUND) {
                return List.of();
            }
            throw e;
        }
    }

    public void delete(KubeObject object) {
        if (serves(object.apiVersion(), object.kind())) {
            named(object).delete();
        }
    }

    private boolean serves(String apiVersion, String kind) {
        if (!kinds.containsKey(apiVersion + "/" + kind)) {
            Optional.ofNullable(client.getApiResources(apiVersion)).stream()
                    .flatMap(list -> list.getResources().stream())
                    .filter(resource -> !resource.getName().contains("/"))
                    .forEach(resource -> kinds.put(
                            apiVersion + "/" + resource.getKind(),
                            ResourceDefinitionContext.fromApiResource(apiVersion, resource)));
        }
        return kinds.containsKey(apiVersion + "/" + kind);
    }

    private MixedOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            all(String apiVersion, String kind) {
        if (!serves(apiVersion, kind)) {
            throw new ToolFailure("the API server has no kind " + kind + " in " + apiVersion);
        }
        return client.genericKubernetesResources(kinds.get(apiVersion + "/" + kind));
    }

    private Resource<GenericKubernetesResource> named(KubeObject object) {
        var all = all(object.apiVersion(), object.kind());
        var stub = MAPPER.convertValue(
                obj("apiVersion", object.apiVersion(), "kind", object.kind(), "metadata", obj("name", object.name())),
                GenericKubernetesResource.class);
        return (object.namespace().isEmpty() ? all : all.inNamespace(object.namespace())).resource(stub);
    }

    private static KubeObject wrap(GenericKubernetesResource resource) {
        return new KubeObject(MAPPER.valueToTree(resource));
    }

    private static ToolFailure refusal(KubeObject object, KubernetesClientException e) {
        return new ToolFailure(
                "the API server refused " + object.ref() + ": "
                        + (e.getStatus() == null
                                ? e.getMessage()
                                : e.getStatus().getMessage()),
                e);
    }

    @Override
    public void close() {
        client.close();
    }
}
