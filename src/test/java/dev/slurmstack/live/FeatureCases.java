package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.plan.ImageName;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** TorchPass, topology and accelerators. TorchPass's payload and the devices are stand-ins; all around them is real. */
abstract class FeatureCases extends OneStack {
    private static final String ORCHESTRATOR = "socat TCP-LISTEN:26001,fork,reuseaddr EXEC:true";

    /** Made as vendors make theirs, with an entry for the folder itself. */
    private static byte[] payload() throws IOException {
        Path folder = LiveTest.folder("payload");
        Folders.script(folder.resolve("files/bin/start"), "#!/bin/sh\nsetsid " + ORCHESTRATOR + " >/dev/null 2>&1 &\n");
        SlurmVersion slurm = SlurmVersion.in(Pins.SLURM_VERSION).orElseThrow();
        Deployment.succeeds(Exec.of(List.of(
                        "sh",
                        "-ec",
                        "cc -shared -fPIC -nostdlib -s -DSLURM_SERIES=$1 -o files/plugin.so \"$2\"; tar czf payload.tgz -C files .",
                        "sh",
                        Integer.toString(slurm.year() << 16 | slurm.month() << 8),
                        Path.of("src/test/resources/stand-in-spank.c")
                                .toAbsolutePath()
                                .toString()))
                .in(folder)
                .run());
        return Files.readAllBytes(folder.resolve("payload.tgz"));
    }

    private void torchPassIsWired() {
        assertThat(stack.ssh("bash -lc 'srun -N2 printenv STAND_IN_SPANK STAND_IN_PROFILE' | sort | xargs"))
                .isEqualTo("loaded loaded read read");
        assertThat(Deployment.succeeds(stack.verify()).out())
                .contains("passed   torchpass  login", "passed   torchpass  cpu");
    }

    @Test
    @Order(1)
    void torchPassFromImages() throws IOException {
        stack.edit("""
                torchpass:
                  enabled: true
                  spankPlugin: /opt/torchpass/plugin.so
                  profile: export STAND_IN_PROFILE=read
                  payloadImage: %1$s
                  payloadCommand: [sh, -c, echo %2$s | base64 -d | tar xz -C /opt/torchpass ./plugin.so]
                  sidecarImage: %1$s
                  sidecar: {command: [sh, -c, "exec %3$s"], resources: {requests: {cpu: 10m}}}
                """.formatted(Pins.slurmImage("login"), Base64.getEncoder().encodeToString(payload()), ORCHESTRATOR))
                .up();
        torchPassIsWired();
    }

    @Test
    @Order(2)
    void torchPassByDownload() throws IOException {
        String archive = Base64.getEncoder().encodeToString(payload());
        String sha256 = Exec.of(List.of(
                        "sha256sum", LiveTest.folder("payload/payload.tgz").toString()))
                .run()
                .out()
                .substring(0, 64);
        String image =
                ImageName.parse(Pins.slurmImage("login")).in(cluster.registry()).toString();
        cluster.kubectl(
                "run",
                "downloads",
                "--image=" + image,
                "--port=8000",
                "--expose",
                "--command",
                "--",
                "sh",
                "-c",
                "echo " + archive + " | base64 -d >payload.tgz; exec python3 -m http.server");
        try {
            cluster.kubectl("wait", "--for=condition=Ready", "pod/downloads", "--timeout=4m");
            stack.edit("""
                    torchpass:
                      payloadImage: null
                      payloadCommand: null
                      sidecarImage: null
                      sidecar: null
                      fetch:
                        controller: {url: %1$s, sha256: "%2$s", run: ./bin/start}
                        login: {url: %1$s, sha256: "%2$s"}
                        worker: {url: %1$s, sha256: "%2$s"}
                    """.formatted("http://downloads:8000/payload.tgz", sha256))
                    .up();
            torchPassIsWired();
        } finally {
            cluster.kubectl("delete", "pod,service", "downloads", "--grace-period=1");
            stack.edit("torchpass: null");
        }
    }

    @Test
    @Order(3)
    void topologyAddressesAndTheDrainMirror() {
        List<String> nodes = List.of(
                cluster.kubectl("get", "nodes", "--selector=role=cpu", "--output=jsonpath={.items[*].metadata.name}")
                        .split(" "));
        nodes.forEach(node ->
                cluster.kubectl("label", "--overwrite", "node", node, "example.com/rack=r" + nodes.indexOf(node)));
        stack.edit("{topology: {source: nodeLabels, labels: [example.com/rack]}, drainMirror: true}")
                .up();
        for (String worker : List.of("cpu-0", "cpu-1")) {
            int rack = nodes.indexOf(cluster.field("pod/slurm-worker-" + worker, ".spec.nodeName"));
            assertThat(stack.ssh("srun --nodelist=" + worker + " printenv SLURM_TOPOLOGY_ADDR"))
                    .matches("[a-z-]+\\.[a-z-]+_r" + rack + "\\." + worker);
        }
        assertThat(Deployment.succeeds(stack.verify()).out()).contains("passed   topology", "passed   two-nodes");

        String node = "node/" + cluster.field("pod/slurm-worker-cpu-0", ".spec.nodeName");
        Supplier<String> mirrored = () -> cluster.field(node, ".metadata.annotations.slinky\\.slurm\\.net/node-cordon");
        stack.asAdmin("scontrol update NodeName=cpu-0 State=DRAIN Reason=repair");
        Deployment.eventually(mirrored, "true");
        stack.asAdmin("scontrol update NodeName=cpu-0 State=RESUME");
        Deployment.eventually(mirrored, "false");
    }

    @Test
    @Order(4)
    void aPoolGainsAcceleratorsAndAJobIsToldWhichAreItsOwn() {
        assertThat(stack.edit(cluster.offerAccelerators()).up()).containsPattern("a job of pretrain on cpu-. ran");
        assertThat(stack.asAdmin("sacct -aXnP --name=slurmstack-gate -o AllocTRES | tail -n 1"))
                .contains("gres/npu=1");
        assertThat(stack.ssh("srun -N2 --gres=npu:2 printenv ASCEND_RT_VISIBLE_DEVICES")
                        .lines())
                .containsExactly("0,1", "0,1");
        assertThat(stack.ssh("srun --gres=npu:1 printenv ASCEND_RT_VISIBLE_DEVICES"))
                .isEqualTo("0");
    }
}
