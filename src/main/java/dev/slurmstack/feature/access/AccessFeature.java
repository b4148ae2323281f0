package dev.slurmstack.feature.access;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.aws.eks.PodIdentityAssociationArgs;
import dev.slurmstack.data.Words;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.diff.Pair;
import dev.slurmstack.eks.S3Place;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Iam;
import dev.slurmstack.plan.NodeRights;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.spec.AccessSpec;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** An IAM role for the jobs of a pool, or for the shells on login, through EKS Pod Identity. */
public record AccessFeature() implements Feature, Explains, Verifies {
    private static final int MOST_POLICIES = 10;

    /** Its keys stand under {@code login} and under each pool. */
    public record Keys() {}

    /** @param pod as {@link SlurmPod#name} has it */
    private record Grant(String key, String pod, AccessSpec spec) {
        String account() {
            return "slurm-" + pod;
        }

        List<S3Place> writable() {
            return spec.s3().write().stream().map(S3Place::parse).toList();
        }

        List<S3Place> readable() {
            return Stream.concat(spec.s3().read().stream().map(S3Place::parse), writable().stream())
                    .toList();
        }
    }

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    /** By {@code login}, or by the name of a pool after {@code pools.}. */
    private static Map<String, Grant> of(StackSpec spec) {
        Map<String, Grant> grants = new TreeMap<>();
        spec.login()
                .data()
                .access()
                .ifPresent(access -> grants.put("login", new Grant("login.access", "login", access)));
        spec.pools()
                .forEach((name, pool) -> pool.data()
                        .access()
                        .ifPresent(access -> grants.put(
                                "pools." + name, new Grant("pools." + name + ".access", "worker-" + name, access))));
        return grants;
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        Map<String, Grant> grants = of(spec);
        grants.forEach((owner, grant) -> {
            mistakes.addIf(
                    spec.existing().isPresent(),
                    grant.key(),
                    "roles are created on EKS only. Name a service account of yours in `values.podSpec.serviceAccountName`.");
            mistakes.addIf(
                    grant.readable().isEmpty() && grant.spec().policies().isEmpty() && mistakes.isWhole(grant.key()),
                    grant.key(),
                    "grants nothing. Add `s3` or `policies`.");
            mistakes.addIf(
                    grant.spec().policies().size() > MOST_POLICIES,
                    grant.key() + ".policies",
                    "IAM attaches " + MOST_POLICIES + " to a role. Join some of them.");
            mistakes.addIf(
                    spec.eks().filter(eks -> !Iam.fit(statements(eks, grant))).isPresent(),
                    grant.key() + ".s3",
                    "is more than IAM lets a role's own policy hold. Move some buckets to `policies`.");
            String account = owner + ".values.podSpec.serviceAccountName";
            mistakes.addIf(
                    mistakes.isWritten(account), account, "would take the role of `access` away. Remove one of them.");
        });
        spec.slurmConf()
                .keySet()
                .forEach(
                        key -> mistakes.addIf(
                                key.equalsIgnoreCase("TaskProlog") && !grants.isEmpty() && !grants.containsKey("login"),
                                "slurmConf." + key,
                                "takes the place of ours, which gives a job its role. Remove it, or give `login` an `access` too, so that jobs inherit the variables."));
    }

    private static List<ObjectNode> statements(EksSpec eks, Grant grant) {
        return new Iam(eks.region()).forS3(grant.readable(), grant.writable());
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        return of(site.spec()).values().stream()
                .map(grant -> Bundle.ofSlurm("access." + grant.pod(), scope -> {
                    EksSpec eks = site.spec().eks().orElseThrow();
                    String suffix = "access-" + grant.pod();
                    scope.object(suffix, KubeObject.of(site.namespace(), grant.account(), new ServiceAccount()));
                    scope.resource(
                            suffix,
                            PodIdentityAssociationArgs.builder()
                                    .clusterName(scope.imported(Exports.CLUSTER_NAME))
                                    .namespace(site.namespace())
                                    .serviceAccount(grant.account())
                                    .roleArn(new Iam(eks.region())
                                            .podRole(
                                                    scope,
                                                    suffix,
                                                    statements(eks, grant),
                                                    grant.spec().policies()))
                                    .build());
                }));
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        return of(site.spec()).values().stream()
                .filter(grant -> grant.pod().equals(pod.name()))
                .findFirst()
                .map(grant -> Extras.mounted(
                                new VolumeBuilder(NodeRights.TOKEN), new VolumeMountBuilder(NodeRights.TOKEN_MOUNT))
                        .plus(Extras.step("16-identity.sh", script(site, "identity-in-shells.sh")))
                        .plus(Extras.values(obj("podSpec", obj("serviceAccountName", grant.account())))))
                .orElse(Extras.NONE);
    }

    @Override
    public String beforeEachTask(Site site) {
        return of(site.spec()).isEmpty()
                ? ""
                : script(site, "identity-task-prolog.sh").split("\n", 2)[1];
    }

    private String script(Site site, String name) {
        return Scripts.with(
                Map.of(
                        "IDENTITY_URL",
                        NodeRights.AGENT,
                        "IDENTITY_TOKEN",
                        NodeRights.TOKEN_FILE,
                        "IDENTITY_REGION",
                        site.spec().eks().orElseThrow().region()),
                getClass(),
                name);
    }

    @Override
    public void explain(Changes changes) {
        Pair.of(of(changes.before().spec()), of(changes.after().spec()))
                .filter(Pair::differs)
                .forEach(pair -> {
                    List<String> gained = beyond(pair.after(), pair.before());
                    List<String> lost = beyond(pair.before(), pair.after());
                    if (!gained.isEmpty()) {
                        changes.add(
                                Effect.HARMLESS,
                                pair.either().key(),
                                "gains " + Words.some(gained),
                                "Everyone who works there can use that.");
                    }
                    if (!lost.isEmpty()) {
                        changes.add(
                                Effect.ENDS_JOBS,
                                pair.either().key(),
                                "loses " + Words.some(lost),
                                "It holds at once, so a running job that needs it fails.");
                    }
                    changes.edit("RolePolicy", "access." + pair.either().pod())
                            .ifPresent(policy -> policy.follows("policy"));
                });
    }

    /** What the one may do, and the other may not. */
    private static List<String> beyond(Optional<Grant> one, Optional<Grant> other) {
        return one.stream()
                .flatMap(grant -> Stream.of(
                        uncovered(grant.readable(), other.map(Grant::readable)).map(place -> "reading " + place),
                        uncovered(grant.writable(), other.map(Grant::writable)).map(place -> "writing " + place),
                        grant.spec().policies().stream()
                                .filter(policy -> other.filter(
                                                found -> found.spec().policies().contains(policy))
                                        .isEmpty())))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    private static Stream<S3Place> uncovered(List<S3Place> places, Optional<List<S3Place>> others) {
        return places.stream()
                .filter(place -> others.orElse(List.of()).stream().noneMatch(other -> other.covers(place)));
    }

    @Override
    public String probe(StackSpec spec) {
        return of(spec).isEmpty() ? "" : Scripts.body(getClass(), "identity-probe.sh");
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        Map<String, Grant> grants = of(session.spec());
        return seen.stream()
                .filter(sight ->
                        grants.containsKey(session.ranOnPool(sight) ? "pools." + sight.place() : sight.place()))
                .map(sight -> {
                    var check = new Verdict.Of("access", sight.place());
                    String answer = sight.fact("credentials");
                    return answer.equals("yes")
                            ? check.passed("It gets the credentials of its role.")
                            : check.failed(
                                    "It gets no credentials: "
                                            + (answer.isEmpty() ? "its environment names no token" : answer) + ".",
                                    "Run `pulumi up`; a worker that has jobs takes the role once they have ended. Then read the log of eks-pod-identity-agent on that Node.");
                });
    }
}
