package dev.slurmstack.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.Stacks;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the report says will happen to the nodes of a pool. */
class ReplacementReasonsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            role: system                              | diskSize: 300Gi, role: system                              | false | REPLACES_NODES | cordons all the old ones
            role: system, amiRelease: 1.35.0-20260801 | diskSize: 300Gi, role: system, amiRelease: 1.35.0-20260801 | false | REPLACES_NODES | A new group is made, and then
            role: system, amiRelease: 1.35.0-20260801 | role: system, amiRelease: 1.35.0-20260901                  | false | REPLACES_NODES | cordons all the old ones
            efa: true                                 | efa: true, diskSize: 300Gi                                 | false | REPLACES_NODES | each when its jobs have ended
            capacity: {reservation: cr-00000000}      | capacity: {reservation: cr-00000000}, diskSize: 300Gi      | false | REPLACES_NODES | Jobs on them end
            capacity: {reservation: cr-00000000}      | capacity: {reservation: cr-11111111}                       | false | REPLACES_NODES | each when its jobs have ended
            capacity: {reservation: cr-00000000}      | capacity: {reservation: cr-11111111}                       | true  | REFUSED        | pulumi state unprotect
            capacity: {block: cr-00000000}            | capacity: {block: cr-11111111, start: 2999-01-04}          | false | REFUSED        | Add a second pool
            capacity: {block: cr-00000000}            | capacity: {block: cr-11111111, start: 2020-01-04}          | false | REPLACES_NODES | each when its jobs have ended
            capacity: {block: cr-00000000, end: 2020-01-11} | capacity: {block: cr-11111111, start: 2999-01-04}    | true  | HARMLESS       | has ended
            capacity: onDemand                        | capacity: {reservation: cr-00000000}                       | true  | REPLACES_NODES | each when its jobs have ended
            """)
    void theReasonIsWhatTheEngineDoes(String from, String to, boolean protect, Effect effect, String reason) {
        String type = from.contains("block") ? "p5.48xlarge" : "c5n.18xlarge";
        String stack =
                Stacks.EKS + "  a: {instanceType: " + type + ", size: 2, zone: us-east-1a, %s}\nprotect: " + protect;
        assertThat(Diffs.of(stack.formatted(from), stack.formatted(to)).changes())
                .filteredOn(change -> change.object().equals("pools.a"))
                .singleElement()
                .satisfies(change -> {
                    assertThat(change.effect()).isEqualTo(effect);
                    assertThat(change.reason()).contains(reason);
                });
    }
}
