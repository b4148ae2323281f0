package dev.slurmstack.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.policy.read.ManifestReader;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Stacks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of admission on whole stacks, whose pods come from charts and from Slinky's operator. */
class StackAdmissionTest {
    private static final String NEW = Stacks.EKS + "  cpu: {instanceType: c7i.2xlarge, size: 2}\n";
    private static final String EXISTING = """
            name: t
            existing: {context: lab, namespace: hpc, storageClass: standard}
            pools:
              cpu: {size: 2, labels: {pool: cpu}, allocatable: {cpu: 16, memory: 64Gi}}
            """;

    @Test
    void aPrologOverOneMebibyteIsNamed() {
        Report report = Stacks.check(NEW + "prolog: |\n" + ("  echo " + "0".repeat(95) + "\n").repeat(11_000));
        assertThat(Checks.summary(report)).containsExactly("mandatory object-size ConfigMap/slurm-prolog-scripts");
        assertThat(report.text()).contains("Its largest key is prolog");
    }

    @Test
    void aVariableFitsUpToLinuxsLimitWithItsName() {
        String login = NEW + "login: {values: {login: {env: [{name: CA, value: %s}]}}}\n";
        int most = 128 * 1024 - "CA=\0".length();
        assertThat(Stacks.check(login.formatted("x".repeat(most))).findings()).isEmpty();
        Report report = Stacks.check(login.formatted("x".repeat(most + 1)));
        assertThat(Checks.summary(report)).containsExactly("mandatory object-size Deployment/slurm-login-main");
        assertThat(report.text()).contains("the variable CA");
    }

    @Test
    void aChartsObjectWithoutItsCrdIsAdvice(@TempDir Path chart) throws IOException {
        Files.writeString(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: probe, version: 1.0.0}");
        Files.writeString(
                Files.createDirectory(chart.resolve("templates")).resolve("monitor.yaml"),
                "apiVersion: monitoring.coreos.com/v1\nkind: ServiceMonitor\nmetadata: {name: probe}\n");
        assertThat(Checks.summary(Stacks.check(NEW + "releases: {probe: {chart: " + chart + ", namespace: probe}}\n")))
                .containsExactly("advisory kind-served ServiceMonitor/probe");
    }

    @Test
    void theBaselineOfALiveNamespaceRefusesTheWorkers() {
        Report report = check(
                EXISTING,
                "{apiVersion: v1, kind: Namespace, metadata: {name: hpc, uid: u, labels: {pod-security.kubernetes.io/enforce: baseline}}}");
        assertThat(Checks.summary(report))
                .filteredOn(line -> line.startsWith("mandatory"))
                .containsExactly("mandatory pod-security NodeSet/slurm-worker-cpu");
    }

    @Test
    void aLiveQuotaRefusesTheWorkersThatExceedIt() {
        String quota =
                "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: hpc, uid: u}, spec: {hard: {pods: %d}}}";
        assertThat(check(EXISTING, quota.formatted(50)).findings()).isEmpty();
        assertThat(Checks.summary(check(EXISTING, quota.formatted(1))))
                .contains("mandatory resource-quota NodeSet/slurm-worker-cpu");
    }

    @Test
    void aNetworkPolicyIsAdviceWhereNothingEnforcesIt() {
        String deny =
                "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: slurm}, spec: {podSelector: {}}}";
        String enforce =
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: amazon-vpc-cni, namespace: kube-system}, data: {enable-network-policy-controller: 'true'}}";
        assertThat(Checks.summary(check(NEW, deny))).containsExactly("advisory network-policy NetworkPolicy/deny");
        assertThat(Checks.summary(check(NEW, deny + "\n---\n" + enforce)))
                .containsExactly("mandatory network-policy NetworkPolicy/deny");
    }

    private static Report check(String stack, String manifests) {
        ModelBuilder model = Stacks.preflight().read(Stacks.plan(stack));
        ManifestReader.read("cluster.yaml", manifests, model);
        return Judge.judge(model, PolicyConfig.DEFAULTS);
    }
}
