package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.aws.eks.PodIdentityAssociationArgs;
import dev.slurmstack.declare.Scope;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.List;
import java.util.Map;

/** The AWS role with which a pod of ours ends an instance that has no job. {@code cloud.py} reads what is set here. */
public final class NodeRights {
    private static final String FOLDER = "/var/run/slurmstack-identity";

    public static final String AGENT = "http://169.254.170.23/v1/credentials";
    public static final String TOKEN_FILE = FOLDER + "/token";

    /** EKS mounts such a token too, but only in a pod that is made some seconds after its association. */
    public static final Volume TOKEN = new VolumeBuilder()
            .withName("identity")
            .withNewProjected()
            .addNewSource()
            .withNewServiceAccountToken()
            .withAudience("pods.eks.amazonaws.com")
            .withPath("token")
            .endServiceAccountToken()
            .endSource()
            .endProjected()
            .build();

    public static final VolumeMount TOKEN_MOUNT =
            Extras.at(TOKEN.getName(), FOLDER).withReadOnly(true).build();

    private NodeRights() {}

    /** A role that may look at every Auto Scaling group, and change only this cluster's. */
    public static void declare(
            Scope scope, Site site, String namespace, List<String> accounts, List<String> reads, List<String> changes) {
        String cluster = scope.imported(Exports.CLUSTER_NAME);
        ObjectNode ours = obj("StringEquals", obj("aws:ResourceTag/eks:cluster-name", cluster));
        String role = new Iam(site.spec().eks().orElseThrow().region())
                .roleForPods(
                        scope,
                        obj("Effect", "Allow", "Action", reads, "Resource", "*"),
                        obj("Effect", "Allow", "Action", changes, "Resource", "*", "Condition", ours));
        accounts.forEach(account -> scope.resource(
                account,
                PodIdentityAssociationArgs.builder()
                        .clusterName(cluster)
                        .namespace(namespace)
                        .serviceAccount(account)
                        .roleArn(role)
                        .build()));
    }

    /** Empty on an existing cluster. */
    public static Map<String, String> environment(Site site) {
        return site.spec()
                .eks()
                .map(eks -> Map.of(
                        "AWS_REGION",
                        eks.region(),
                        "AUTO_SCALING_URL",
                        "https://autoscaling." + eks.region() + ".amazonaws.com"
                                + (eks.region().startsWith("cn-") ? ".cn/" : "/"),
                        "IDENTITY_URL",
                        AGENT,
                        "IDENTITY_TOKEN",
                        TOKEN_FILE))
                .orElse(Map.of());
    }

    public static PodTemplateSpecBuilder withToken(Site site, PodTemplateSpecBuilder pod) {
        if (site.spec().eks().isEmpty()) {
            return pod;
        }

        return pod.editSpec()
                .addToVolumes(TOKEN)
                .editFirstContainer()
                .addToVolumeMounts(TOKEN_MOUNT)
                .endContainer()
                .endSpec();
    }
}
