package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.Resource;
import com.pulumi.test.PulumiTest;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.MockAccount;
import dev.slurmstack.support.Stacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options that decide how the engine replaces a pool's resources. */
class ReplacementsTest {
    private static final MockAccount DENIED = new MockAccount(obj(), Optional.empty());
    private static final String EFA =
            Stacks.EKS + "  a: {instanceType: p5.48xlarge, size: 2, efa: true, zone: us-east-1a}\n";

    private static MockAccount running(String stack) {
        return new MockAccount(obj(), MockAccount.deployed(stack));
    }

    private static String bought(String capacity) {
        return Stacks.EKS + "  a: {instanceType: p5.48xlarge, size: 2, zone: us-east-1a, capacity: " + capacity + "}\n";
    }

    @Test
    void aPinnedPoolGetsANewGroupForANewTemplateAndSoKeepsItsAmi() {
        MockAccount.Run run = DENIED.up(Stacks.EKS
                + "  pinned: {role: system, instanceType: m7i.xlarge, size: 2, amiRelease: 1.35.0-20260801}\n");
        assertThat(run.options().get("NodeGroup/t-pool-pinned").getReplaceOnChanges())
                .containsExactly("launchTemplate");
        assertThat(run.options().get("NodeGroup/t-pool-pinned").getDeleteBeforeReplace())
                .isFalse();
        assertThat(run.options().get("NodeGroup/t-pool-system").getReplaceOnChanges())
                .isEmpty();
    }

    @Test
    void eksNeverRollsAWorkerPool() {
        assertThat(DENIED.up(EFA).options().get("NodeGroup/t-pool-a").getReplaceOnChanges())
                .containsExactlyInAnyOrder("launchTemplate", "releaseVersion", "version");
    }

    @Test
    void aPoolThatStaysKeepsThePlacementGroupOfTheFirstRelease() {
        String group = "PlacementGroup/t-pool-a-us-east-1a-p5";
        assertThat(running(EFA).up(EFA).aliases(group)).containsExactly("t-pool-a");
        assertThat(DENIED.up(EFA).aliases(group)).containsExactly("t-pool-a");
    }

    @ParameterizedTest
    @CsvSource({"1a}, 1b}, us-east-1b-p5", "p5., p5en., us-east-1a-p5en"})
    void aPoolThatMovesGetsAPlacementGroupThatNoAliasTiesToTheOld(String from, String to, String suffix) {
        MockAccount.Run run = running(EFA).up(EFA.replace(from, to));
        assertThat(run.aliases("PlacementGroup/t-pool-a-" + suffix)).isEmpty();
        assertThat(PulumiTest.extractValue(
                        run.options().get("NodeGroup/t-pool-a").getDependsOn()))
                .map(Resource::pulumiResourceName)
                .contains("t-pool-a-" + suffix, "t-pool-a-efa");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {reservation: cr-00000000} | {reservation: cr-00000000} | true
            {reservation: cr-00000000} | {reservation: cr-11111111} | false
            {reservation: cr-00000000} | {block: cr-11111111}       | false
            onDemand                   | {reservation: cr-00000000} | false
            {reservation: cr-00000000} | onDemand                   | false
            """)
    void aGroupIsDeletedFirstOnlyWhereItFillsItsOwnReservation(String from, String to, boolean deletedFirst) {
        CustomResourceOptions group =
                running(bought(from)).up(bought(to)).options().get("NodeGroup/t-pool-a");
        assertThat(group.getDeleteBeforeReplace()).isEqualTo(deletedFirst);
        assertThat(group.getReplaceOnChanges()).contains("launchTemplate");
    }

    @Test
    void noGroupIsDeletedFirstThatIsEmptiedOrProtected() {
        String stack = bought("{reservation: cr-00000000}");
        assertThat(List.of(stack.replace("size: 2, zone", "size: 0, zone"), stack + "protect: true\n"))
                .noneMatch(next -> running(stack)
                        .up(next)
                        .options()
                        .get("NodeGroup/t-pool-a")
                        .getDeleteBeforeReplace());
    }

    @Test
    void noGroupIsDeletedFirstWhenAMoveIsTakenBackHalfway() {

        String first = bought("{reservation: cr-00000000}");
        List<SentResource> both = new ArrayList<>(MockAccount.deployed(first).orElseThrow());
        // The stand-in gives each group its own instances and template, by their ids.
        MockAccount.deployed(bought("{reservation: cr-11111111}")).orElseThrow().stream()
                .filter(resource -> resource.name().equals("t-pool-a"))
                .map(resource -> new SentResource(
                        resource.urn() + "2",
                        resource.type(),
                        resource.name(),
                        resource.id() + "2",
                        Json.merge(
                                resource.inputs(),
                                obj(
                                        "launchTemplate",
                                        Json.when(
                                                resource.inputs().has("launchTemplate"),
                                                obj(
                                                        "id",
                                                        resource.inputs()
                                                                        .at("/launchTemplate/id")
                                                                        .asText() + "2")))),
                        Map.of()))
                .forEach(both::add);
        MockAccount.Run run = new MockAccount(obj(), Optional.of(both)).up(first);
        assertThat(run.options().get("NodeGroup/t-pool-a").getDeleteBeforeReplace())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"2020, true", "2999, false"})
    void aBlockThatHasEndedHoldsUpNoOtherChange(int year, boolean ended) {
        CustomResourceOptions group = DENIED.up(
                        bought("{block: cr-00000000, end: " + year + "-01-11}") + "protect: true\n")
                .options()
                .get("NodeGroup/t-pool-a");
        assertThat(group.getProtect().orElse(false)).isEqualTo(!ended);
        assertThat(group.getIgnoreChanges())
                .isEqualTo(
                        ended
                                ? List.of("scalingConfig.desiredSize", "launchTemplate", "releaseVersion", "version")
                                : List.of());
    }

    @Test
    void noGroupIsDeletedFirstOnAGuess() {
        MockAccount.Run run = DENIED.up(bought("{reservation: cr-00000000}"));
        assertThat(run.options().get("NodeGroup/t-pool-a").getDeleteBeforeReplace())
                .isFalse();
        assertThat(run.warnings()).anyMatch(warning -> warning.contains("the instances that run"));
    }
}
