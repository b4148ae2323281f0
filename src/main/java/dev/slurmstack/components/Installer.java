package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.kubernetes.core.v1.Secret;
import com.pulumi.kubernetes.core.v1.SecretArgs;
import com.pulumi.kubernetes.helm.v3.ReleaseArgs;
import com.pulumi.kubernetes.helm.v3.inputs.RepositoryOptsArgs;
import com.pulumi.kubernetes.meta.v1.inputs.ObjectMetaArgs;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.CustomTimeouts;
import com.pulumi.resources.Resource;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Part;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Registers the parts of a bundle as children of a component. */
final class Installer {
    /** A first image pull on a fresh node can outlast Helm's five minutes. */
    private static final Duration RELEASE_TIMEOUT = Duration.ofMinutes(15);

    private static final Duration OBJECT_TIMEOUT = Duration.ofMinutes(35);

    /** Longer than the gate waits, so that its message is what the user sees. */
    private static final Duration GATE_TIMEOUT = Duration.ofMinutes(65);

    /** The keeper is the first pod to pull a stock Slurm image, and only the pull can make it slow. */
    private static final Duration KEEPER_TIMEOUT = Duration.ofMinutes(8);

    private static final int KEPT_REVISIONS = 10;
    private static final int KEY_BYTES = 1024;
    private static final int PASSWORD_BYTES = 20;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Component owner;
    private final Cluster cluster;
    private final Map<String, Output<String>> late = new HashMap<>();
    private final Map<String, Output<String>> config = new HashMap<>();
    private final Map<String, Output<String>> secrets = new HashMap<>();

    private final Map<String, ObjectResource> objects = new HashMap<>();

    Installer(Component owner, Cluster cluster) {
        this.owner = owner;
        this.cluster = cluster;
    }

    /** The output takes the place of one of the plan's late texts, wherever that stands. */
    Installer withLate(String text, Output<String> value) {
        late.put(text, value);
        return this;
    }

    /** The user's secrets by their keys in Pulumi's config. They go into Secrets, and nowhere else. */
    Installer withConfig(Map<String, Output<String>> given) {
        config.putAll(given);
        return this;
    }

    Installer install(Bundle bundle, Resource... after) {
        List<Resource> earlier = new ArrayList<>(List.of(after));
        for (List<Part> stage : bundle.stages()) {
            List<Resource> before = List.copyOf(earlier);
            stage.forEach(part -> earlier.add(install(
                    part,
                    owner.child(bundle.guarded().contains(part.name()))
                            .provider(cluster.kubernetes())
                            .dependsOn(before))));
        }
        return this;
    }

    /** What an installed Secret holds, in base64. It comes from the Secret's output, so it is the value that was kept. */
    Output<String> secret(String secretName) {
        return secrets.get(secretName);
    }

    /** An annotation of an installed object, as the cluster had it once the object was ready. */
    Output<String> annotation(String ref, String key) {
        return objects.get(ref).annotation(key);
    }

    private Resource install(Part part, CustomResourceOptions.Builder options) {
        String name = owner.childName(part.name());
        if (part instanceof Part.Install install) {
            return release(name, install, options);
        } else if (part instanceof Part.KeptSecret secret) {
            // Each run draws new bytes, and the engine uses only those of the first.
            return secret(name, secret, Output.of(random(secret.content())), options.ignoreChanges("data"));
        } else if (part instanceof Part.GivenSecret secret) {
            return secret(
                    name,
                    secret,
                    given(secret.source()).applyValue(text -> text.getBytes(StandardCharsets.UTF_8)),
                    options);
        }
        KubeObject object = ((Part.Manifest) part).object();
        Duration timeout = switch (object.ref()) {
            case "Job/" + Names.READINESS_JOB -> GATE_TIMEOUT;
            case "Deployment/" + Names.KEEPER -> KEEPER_TIMEOUT;
            default -> OBJECT_TIMEOUT;
        };
        options.customTimeouts(
                CustomTimeouts.builder().create(timeout).update(timeout).build());
        var installed =
                new ObjectResource(object.pulumiType(), name, new JsonArgs(object.json(), late), options.build());
        objects.put(object.ref(), installed);
        return installed;
    }

    private Resource release(String name, Part.Install install, CustomResourceOptions.Builder options) {
        Release release = install.release();
        Chart chart = ChartDirectory.fromEnvironment().resolve(release.chart());
        ReleaseArgs.Builder args = ReleaseArgs.builder()
                .name(release.name())
                .namespace(release.namespace())
                .chart(chart.reference())
                .maxHistory(KEPT_REVISIONS)
                .timeout((int) RELEASE_TIMEOUT.toSeconds());
        if (install.createNamespace()) {
            args.createNamespace(true);
        }
        chart.version().ifPresent(args::version);
        chart.repository()
                .ifPresent(url -> args.repositoryOpts(
                        RepositoryOptsArgs.builder().repo(url).build()));
        if (!release.values().isEmpty()) {
            args.values(Inputs.map(release.values(), late));
        }
        return new com.pulumi.kubernetes.helm.v3.Release(name, args.build(), options.build());
    }

    private Resource secret(
            String name, Part.Secret part, Output<byte[]> content, CustomResourceOptions.Builder options) {
        SecretArgs args = SecretArgs.builder()
                .metadata(ObjectMetaArgs.builder()
                        .name(part.secretName())
                        .namespace(part.namespace())
                        .build())
                .type(part.type())
                .data(content.applyValue(
                                bytes -> Map.of(part.key(), Base64.getEncoder().encodeToString(bytes)))
                        .asSecret())
                .build();
        var secret =
                new Secret(name, args, options.additionalSecretOutputs("data").build());
        // In a preview, a field that the server fills in may be absent.
        secrets.put(
                part.secretName(),
                secret.data()
                        .applyValue(data -> data == null ? Unknown.VALUE : data.get(part.key()))
                        .asSecret());
        return secret;
    }

    private static byte[] random(Part.Content content) {
        byte[] bytes = new byte[content == Part.Content.KEY ? KEY_BYTES : PASSWORD_BYTES];
        RANDOM.nextBytes(bytes);
        return content == Part.Content.KEY
                ? bytes
                : HexFormat.of().formatHex(bytes).getBytes(StandardCharsets.US_ASCII);
    }

    private Output<String> given(Part.Source source) {
        return source instanceof Part.FromConfig wanted
                ? config.computeIfAbsent(wanted.key(), key -> {
                    throw new BadInput("the component was not given the secret " + key);
                })
                : Output.of(((Part.Inline) source).text());
    }
}
