package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.kubernetes.core.v1.Secret;
import com.pulumi.kubernetes.core.v1.SecretArgs;
import com.pulumi.kubernetes.helm.v3.ReleaseArgs;
import com.pulumi.kubernetes.helm.v3.inputs.RepositoryOptsArgs;
import com.pulumi.kubernetes.meta.v1.inputs.ObjectMetaArgs;
import com.pulumi.resources.CustomResource;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.CustomTimeouts;
import com.pulumi.resources.Resource;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.Release;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Part;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Registers the parts of a bundle as children of a component. */
final class Installer {
    /** A first image pull on a fresh node can outlast Helm's five minutes. */
    private static final Duration RELEASE_TIMEOUT = Duration.ofMinutes(15);

    /** Longer than the readiness Job waits, so that its message is what the user sees. */
    private static final Duration OBJECT_TIMEOUT = Duration.ofMinutes(35);

    private static final int KEPT_REVISIONS = 10;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Component owner;
    private final Cluster cluster;
    private final Map<String, Output<String>> late;

    Installer(Component owner, Cluster cluster) {
        this(owner, cluster, Map.of());
    }

    Installer(Component owner, Cluster cluster, Map<String, Output<String>> late) {
        this.owner = owner;
        this.cluster = cluster;
        this.late = new HashMap<>(late);
    }

    void install(Bundle bundle, Resource... after) {
        List<Resource> earlier = new ArrayList<>(List.of(after));
        for (List<Part> stage : bundle.stages()) {
            List<Resource> before = List.copyOf(earlier);
            stage.forEach(part -> earlier.add(
                    install(part, owner.child().provider(cluster.kubernetes()).dependsOn(before))));
        }
    }

    private Resource install(Part part, CustomResourceOptions.Builder options) {
        String name = owner.childName(part.name());
        if (part instanceof Part.Install install) {
            return release(name, install.release(), options);
        } else if (part instanceof Part.KeptSecret secret) {
            return keptSecret(name, secret, options);
        }
        KubeObject object = ((Part.Manifest) part).object();
        CustomTimeouts timeouts = CustomTimeouts.builder()
                .create(OBJECT_TIMEOUT)
                .update(OBJECT_TIMEOUT)
                .build();
        return new CustomResource(
                object.pulumiType(),
                name,
                new JsonArgs(object.json(), late),
                options.customTimeouts(timeouts).build());
    }

    private Resource release(String name, Release release, CustomResourceOptions.Builder options) {
        Chart chart = ChartDirectory.fromEnvironment().resolve(release.chart());
        ReleaseArgs.Builder args = ReleaseArgs.builder()
                .name(release.name())
                .namespace(release.namespace())
                .chart(chart.reference())
                .maxHistory(KEPT_REVISIONS)
                .timeout((int) RELEASE_TIMEOUT.toSeconds());
        chart.version().ifPresent(args::version);
        chart.repository()
                .ifPresent(url -> args.repositoryOpts(
                        RepositoryOptsArgs.builder().repo(url).build()));
        if (!release.values().isEmpty()) {
            args.values(Inputs.map(release.values(), late));
        }
        return new com.pulumi.kubernetes.helm.v3.Release(name, args.build(), options.build());
    }

    /** Each run draws new bytes, and the engine uses only those of the first. */
    private Resource keptSecret(String name, Part.KeptSecret secret, CustomResourceOptions.Builder options) {
        byte[] bytes = new byte[secret.bytes()];
        RANDOM.nextBytes(bytes);
        SecretArgs args = SecretArgs.builder()
                .metadata(ObjectMetaArgs.builder()
                        .name(secret.secretName())
                        .namespace(secret.namespace())
                        .build())
                .type("Opaque")
                .data(Output.ofSecret(Map.of(secret.key(), Base64.getEncoder().encodeToString(bytes))))
                .build();
        return new Secret(
                name,
                args,
                options.ignoreChanges("data").additionalSecretOutputs("data").build());
    }
}
