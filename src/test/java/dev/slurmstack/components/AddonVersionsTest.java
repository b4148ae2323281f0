package dev.slurmstack.components;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.AddonVersions;
import dev.slurmstack.eks.AddonVersions.Installed;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The versions of EKS's add-ons. AWS's answers are stand-ins. */
class AddonVersionsTest {
    private static List<SentResource> sent(
            String stack, Function<Mocks.CallArgs, CompletableFuture<Map<String, Object>>> aws) {
        List<SentResource> sent = new CopyOnWriteArrayList<>();
        try {
            Registered.quietly(Registered.mocks(resource -> {}, sent, aws))
                    .build()
                    .runTest(context ->
                            new EksCluster("t", Stacks.plan(stack).eks().orElseThrow(), ComponentResourceOptions.Empty))
                    .throwOnError();
        } finally {
            PulumiTest.cleanup();
        }
        return sent;
    }

    private static JsonNode addon(List<SentResource> sent, String name) {
        return Registered.inputs(sent, "Addon/t-" + name);
    }

    private static CompletableFuture<Map<String, Object>> account(Mocks.CallArgs call) {
        if (call.token.endsWith(":getAddonVersion")) {
            return completedFuture(Map.of("version", "v" + call.args.get("kubernetesVersion") + ".9-eksbuild.1"));
        }
        return "vpc-cni".equals(call.args.get("addonName")) && "slurm-t".equals(call.args.get("clusterName"))
                ? completedFuture(Map.of(
                        "addonVersion",
                        "v1.20.1-eksbuild.1",
                        "tags",
                        Map.of(AddonVersions.TAG, "1.35 v1.20.1-eksbuild.1")))
                : failedFuture(new IllegalStateException("reading EKS Add-On: couldn't find resource"));
    }

    @Test
    void anAddonMovesWithTheControlPlaneAndNotWithTheDefault() {
        List<SentResource> same = sent(Stacks.EKS, AddonVersionsTest::account);
        assertThat(addon(same, "vpc-cni").path("addonVersion").asText()).isEqualTo("v1.20.1-eksbuild.1");
        assertThat(addon(same, "kube-proxy").path("addonVersion").asText()).isEqualTo("v1.35.9-eksbuild.1");

        List<SentResource> upgraded = sent(
                Stacks.EKS.replace("\"1.35\"", "\"1.36\", addonVersions: {kube-proxy: v1.36.0-eksbuild.2}"),
                AddonVersionsTest::account);
        assertThat(addon(upgraded, "vpc-cni").path("addonVersion").asText()).isEqualTo("v1.36.9-eksbuild.1");
        assertThat(Json.textMap(addon(upgraded, "vpc-cni").path("tags")))
                .containsEntry(AddonVersions.TAG, "1.36 v1.36.9-eksbuild.1");
        assertThat(addon(upgraded, "kube-proxy").path("addonVersion").asText()).isEqualTo("v1.36.0-eksbuild.2");
        assertThat(Json.textMap(addon(upgraded, "kube-proxy").path("tags")))
                .containsEntry(AddonVersions.TAG, "1.36 pinned");
    }

    @Test
    void aRefusalIsNotTakenForAMissingAddon() {
        assertThatThrownBy(() -> sent(
                        Stacks.EKS,
                        call -> call.token.endsWith(":getAddon")
                                ? failedFuture(new IllegalStateException("AccessDeniedException"))
                                : account(call)))
                .hasStackTraceContaining("AccessDeniedException")
                .hasStackTraceContaining("eks:DescribeAddon");
    }

    @Test
    void mocksThatAnswerNothingStillRunTheProgram() {
        Mocks silent = resource -> failedFuture(new AssertionError("only its default answer is used"));
        assertThat(Registered.ofType(sent(Stacks.EKS, silent::callAsync), "Addon"))
                .hasSize(3);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "one from before the tag stays,      coredns,    v1.11.4-eksbuild.2,  ,                        v1.11.4-eksbuild.2",
        "so does a kube-proxy that matches,  kube-proxy, v1.35.0-eksbuild.2,  ,                        v1.35.0-eksbuild.2",
        "a kube-proxy left behind moves,     kube-proxy, v1.33.0-eksbuild.2,  ,                        v1.35.9-eksbuild.1",
        "a failed update is tried again,     coredns,    v1.11.4-eksbuild.2,  1.35 v1.12.0-eksbuild.1, v1.12.0-eksbuild.1",
        "a pin that is removed is forgotten, coredns,    v1.11.4-eksbuild.2,  1.35 pinned,             v1.11.4-eksbuild.2",
        "an upgrade never goes back,         coredns,    v1.35.10-eksbuild.1, 1.34 v1.35.10-eksbuild.1, v1.35.10-eksbuild.1"
    })
    void whatIsInstalledDecides(String what, String addon, String version, String tag, String wanted) {
        var installed = new Installed(version, tag == null ? Map.of() : Map.of(AddonVersions.TAG, tag));
        assertThat(AddonVersions.settled(addon, installed, "1.35")
                        .orElseGet(() -> AddonVersions.next(Optional.of(installed), "v1.35.9-eksbuild.1")))
                .isEqualTo(wanted);
    }
}
