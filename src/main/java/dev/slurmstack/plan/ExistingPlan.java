package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.ExistingSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A cluster that something else provides.
 *
 * @param declared what the stack file says that it holds. We never create or delete these.
 */
public record ExistingPlan(String context, boolean extendedResourceToleration, List<KubeObject> declared) {
    static ExistingPlan of(Site site, ExistingSpec spec) {
        List<KubeObject> declared = new ArrayList<>();
        spec.namespace().map(KubeObject::namespace).ifPresent(declared::add);
        declared.add(KubeObject.of(
                "storage.k8s.io/v1",
                "StorageClass",
                "",
                spec.storageClass().orElse("default"),
                obj(
                        "metadata",
                        obj(
                                "annotations",
                                obj(
                                        "storageclass.kubernetes.io/is-default-class",
                                        Boolean.toString(spec.storageClass().isEmpty()))),
                        "provisioner",
                        "slurmstack.dev/declared")));
        if (spec.namespace().isPresent()) {
            Stream.concat(
                            UsersPlan.sssd(site).stream(),
                            AccountingPlan.of(site).flatMap(AccountingPlan::givenPassword).stream())
                    .forEach(secret -> secret.declared(site.namespace()).ifPresent(declared::add));
            claims(site)
                    .forEach(name -> declared.add(
                            site.claim(name, "1Ti").with(obj("spec", obj("accessModes", arr("ReadWriteMany"))))));
        }
        if (site.spec().certManager() == StackSpec.CertManager.EXISTING) {
            declared.addAll(Definitions.ofCertManager());
        }
        return new ExistingPlan(spec.context(), spec.extendedResourceToleration(), declared);
    }

    /** Every claim that the user mounts. We cannot see them, and take them to be shared. */
    private static Stream<String> claims(Site site) {
        return Role.all(site)
                .flatMap(role -> role.extras().volumes().stream())
                .flatMap(volume -> Json.optionalText(volume.at("/persistentVolumeClaim/claimName")).stream())
                .distinct()
                .sorted();
    }

    /** Holds no credential: put before the user's own file in {@code KUBECONFIG}, it selects the context. */
    public String kubeconfig() {
        return YamlWriter.write(obj("apiVersion", "v1", "kind", "Config", "current-context", context));
    }

    /** What the cluster's component publishes for the policies. */
    public ObjectNode inputs() {
        return obj(
                "extendedResourceToleration",
                extendedResourceToleration,
                "declared",
                declared.stream().map(KubeObject::json).toList());
    }
}
