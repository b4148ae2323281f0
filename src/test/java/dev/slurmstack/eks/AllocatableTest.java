package dev.slurmstack.eks;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.rules.Finding;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.support.Stacks;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AllocatableTest {
    /** From {@code kubectl describe node}, as awslabs/awsome-distributed-training quotes it. */
    @ParameterizedTest
    @CsvSource({"p5.48xlarge, 191450m, 2052371068Ki, 42242Mi, 100", "p4de.24xlarge, 95690m, 1146004920Ki, 21122Mi, 250"
    })
    void theEstimateIsNeverAboveARealNodeAndNotFarBelow(
            String name, String cpu, String memory, String hugepages, String pods) {
        InstanceType type = InstanceType.parse(name);
        Resources real = Resources.read(obj("cpu", cpu, "memory", memory, "hugepages-2Mi", hugepages, "pods", pods));
        Resources ours = Allocatable.of(type, 200, type.efas());
        real.amounts()
                .forEach((resource, amount) ->
                        assertThat(ours.get(resource)).as(resource).isPositive().isLessThanOrEqualTo(amount));
        assertThat(ours.get("cpu")).isEqualTo(real.get("cpu"));
        assertThat(ours.get("memory")).isGreaterThan(real.get("memory") * 94 / 100);
    }

    static Stream<String> acceleratedOrWithEfa() {
        return Catalog.names().stream()
                .map(InstanceType::parse)
                .filter(type ->
                        type.vendor().isPresent() || type.maker().isEmpty() && type.cards() > 1 && type.efas() > 0)
                .map(InstanceType::name);
    }

    @ParameterizedTest
    @MethodSource("acceleratedOrWithEfa")
    void aWorkerFitsBesideEveryDaemon(String type) {
        Report report = Stacks.check(Stacks.EKS + "  w: {instanceType: " + type + ", size: 1, efa: "
                + (InstanceType.parse(type).efas() > 0) + "}\n"
                + "storage: {a: {efs: {}, mountPath: /a}, b: {fsxLustre: {size: 1200Gi}, mountPath: /b}}\n");
        assertThat(report.findings()).extracting(Finding::rule).isSubsetOf("stock-image", "shm-missing");
        assertThat(report.notChecked()).isEmpty();
    }
}
