package dev.slurmstack.components;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonElement;
import com.pulumi.aws.eks.inputs.GetAddonPlainArgs;
import com.pulumi.aws.eks.inputs.GetAddonVersionPlainArgs;
import com.pulumi.core.Output;
import com.pulumi.core.TypeShape;
import com.pulumi.deployment.Deployment;
import com.pulumi.deployment.InvokeOptions;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.InvokeArgs;
import com.pulumi.resources.ProviderResource;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.eks.AddonVersions;
import dev.slurmstack.eks.AddonVersions.Installed;
import dev.slurmstack.plan.Exports;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** Asks AWS for what {@link AddonVersions} needs to choose the version of an add-on that the stack does not pin. */
record AddonLookup(Marks marks, ProviderResource aws) {
    /** How the provider says that the add-on, or its cluster, does not exist yet. */
    private static final Pattern ABSENT = Pattern.compile("couldn't find resource|ResourceNotFoundException");

    /** Gives the mark in the add-on's version its value. */
    void answer(Declared addon) {
        String name = addon.inputs().path("addonName").asText();
        Late.whole(addon.inputs().path("addonVersion").asText())
                .ifPresent(mark -> marks.known()
                        .put(
                                mark,
                                Output.tuple(exported(Exports.CLUSTER_NAME), exported(Exports.VERSION))
                                        .apply(cluster -> version(name, cluster.t1, cluster.t2))));
    }

    private Output<String> exported(String name) {
        return marks.text(marks.all().exports().get(name));
    }

    /** Outputs carry the SDK's context from one question to the next, which plain futures would lose. */
    private Output<String> version(String addon, String cluster, String kubernetes) {
        return Output.of(installed(addon, cluster))
                .apply(installed -> installed
                        .flatMap(found -> AddonVersions.settled(addon, found, kubernetes))
                        .map(Output::of)
                        .orElseGet(() -> Output.of(awsDefault(addon, kubernetes))
                                .applyValue(offered -> AddonVersions.next(installed, offered))));
    }

    /** Any other failure must stop the update: taken for a missing add-on, it would upgrade one unasked. */
    private CompletableFuture<Optional<Installed>> installed(String addon, String cluster) {
        var which = GetAddonPlainArgs.builder().addonName(addon).clusterName(cluster);
        return ask("aws:eks/getAddon:getAddon", which.build())
                .thenApply(found -> Json.optionalText(found.path("addonVersion"))
                        .map(version -> new Installed(version, Json.textMap(found.path("tags")))))
                .exceptionally(failure -> {
                    if (ABSENT.matcher(String.valueOf(failure.getMessage())).find()) {
                        return Optional.empty();
                    }
                    throw unanswered(addon, "eks:DescribeAddon", failure);
                });
    }

    private CompletableFuture<String> awsDefault(String addon, String kubernetes) {
        var which = GetAddonVersionPlainArgs.builder().addonName(addon).kubernetesVersion(kubernetes);
        return ask("aws:eks/getAddonVersion:getAddonVersion", which.build())
                .thenApply(found -> Json.text(found.path("version")))
                .exceptionally(failure -> {
                    throw unanswered(addon, "eks:DescribeAddonVersions", failure);
                });
    }

    private static RunException unanswered(String addon, String action, Throwable failure) {
        return new RunException("AWS did not say which version the add-on " + addon + " should have: "
                + failure.getMessage() + "\nAllow " + action + ", or pin the version in eks.addonVersions.");
    }

    /** As plain data: the SDK's result classes refuse the empty answer that a unit test's mocks give. */
    private CompletableFuture<JsonNode> ask(String function, InvokeArgs args) {
        return Deployment.getInstance()
                .invokeAsync(
                        function,
                        TypeShape.of(JsonElement.class),
                        args,
                        InvokeOptions.builder().provider(aws).build())
                .thenApply(answer -> Json.parse(function, answer.toString()));
    }
}
