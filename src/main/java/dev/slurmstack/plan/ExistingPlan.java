package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.ExistingSpec;
import dev.slurmstack.spec.StackSpec;
import io.fabric8.kubernetes.api.model.storage.StorageClassBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A cluster that something else provides. Its components create nothing: their inputs tell the policies what it holds. */
public record ExistingPlan(Plan plan, Site site, ExistingSpec spec) {
    static final String DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";

    public String context() {
        return spec.context();
    }

    public boolean extendedResourceToleration() {
        return spec.extendedResourceToleration();
    }

    Stream<Bundle> bundles() {
        ObjectNode inputs = obj(
                "extendedResourceToleration",
                extendedResourceToleration(),
                "declared",
                declared().stream().map(KubeObject::json).toList());
        return Stream.concat(
                Stream.of(new Bundle(
                        "ExistingCluster", "cluster", "existing", Bundle.Phase.CLUSTER, inputs, this::declare)),
                site.pools().stream()
                        .map(pool ->
                                pool.bundle("ExistingNodePool", pool.nodes().toJson(), scope -> {})));
    }

    private void declare(Scope scope) {
        // Ours holds no credential: put before the user's file in KUBECONFIG, it selects the context.
        String kubeconfig = scope.secret(
                Exports.KUBECONFIG,
                List.of(spec.kubeconfig()
                        .orElse(YamlWriter.write(
                                obj("apiVersion", "v1", "kind", "Config", "current-context", context())))),
                known -> known.get(0));
        scope.export(Exports.KUBECONFIG, kubeconfig);
        var provider = com.pulumi.kubernetes.ProviderArgs.builder();
        spec.kubeconfig().ifPresent(given -> provider.kubeconfig(kubeconfig));
        declareProvider(scope, context().isEmpty() ? provider : provider.context(context()));
    }

    static void declareProvider(Scope scope, com.pulumi.kubernetes.ProviderArgs.Builder args) {
        // Otherwise an edited ConfigMap is deleted and made again, under the pods that mount it.
        scope.resource("kubernetes", args.enableConfigMapMutable(true).build());
    }

    /** What the stack file says that it holds. We never create or delete these. */
    public List<KubeObject> declared() {
        List<KubeObject> declared = new ArrayList<>();
        spec.namespace().map(KubeObject::namespace).ifPresent(declared::add);
        declared.add(KubeObject.of(
                "",
                spec.storageClass().orElse("default"),
                new StorageClassBuilder()
                        .withNewMetadata()
                        .addToAnnotations(
                                DEFAULT_CLASS,
                                Boolean.toString(spec.storageClass().isEmpty()))
                        .endMetadata()
                        .withProvisioner("slurmstack.dev/declared")
                        .build()));
        Needs needs = Needs.of(site);
        needs.assumed().stream()
                .filter(object ->
                        spec.namespace().isPresent() || object.namespace().isEmpty())
                .forEach(declared::add);
        if (spec.namespace().isPresent()) {
            // We cannot see the claims that the user mounts, and take them to be shared.
            Stream.concat(SlurmPod.all(site), needs.daemons().stream())
                    .flatMap(daemon -> daemon.extras().claims())
                    .distinct()
                    .sorted()
                    .forEach(name -> declared.add(site.claim(name, "1Ti", "ReadWriteMany")));
        }
        if (site.spec().certManager() == StackSpec.CertManager.EXISTING) {
            declared.addAll(Definitions.ofCertManager());
        }
        // The policies then list what refers to one of these as not checked.
        declared.removeIf(object -> Late.in(object.json().toString()));
        return declared;
    }
}
