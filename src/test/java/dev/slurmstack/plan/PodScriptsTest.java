package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.feature.torchpass.TorchPassFeature;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the scripts as a kubelet would find them in the plan, with a folder in place of the container. */
class PodScriptsTest {
    private static final String EVERYTHING = Samples.all().get("everything");
    private static final String FETCHED = Samples.all().get("fetched");

    @TempDir
    Path root;

    private static Map<String, String> configMap(String stack, String name) {
        return Json.textMap(
                Stacks.object(Stacks.plan(stack), "ConfigMap/" + name).json().path("data"));
    }

    private Path mount(String folder, Map<String, String> files) {
        Folders.list(root.resolve(folder)).stream()
                .filter(file -> !files.containsKey(file.getFileName().toString()))
                .forEach(Folders::delete);
        files.forEach((name, text) -> Folders.script(root.resolve(folder).resolve(name), text));
        return root.resolve(folder);
    }

    /** With the kubelet's own expansion of {@code $$}. */
    private Exec container(JsonNode container) {
        Map<String, String> environment = new HashMap<>(Map.of(
                "PATH",
                root.resolve("bin") + ":" + System.getenv("PATH"),
                "ETC_DIR",
                root.resolve("etc").toString(),
                "TORCHPASS_DIR",
                root.toString(),
                "STEPS_DIR",
                root.resolve("steps").toString(),
                "INIT_SCRIPT",
                root.resolve("steps/init.sh").toString(),
                "RETRY_SECONDS",
                "0"));
        container
                .path("env")
                .forEach(variable -> environment.put(
                        variable.path("name").asText(),
                        variable.path("value").asText().replace("$$", "$")));
        return Exec.of(Json.texts(container.path("command")).stream()
                        .map(word -> word.replace("$$", "$"))
                        .toList())
                .with(environment);
    }

    private Exec.Result start(String initScript) {
        String stack = Stacks.EKS + YamlWriter.write(obj("controller", obj("initScript", initScript)));
        mount("steps", configMap(stack, "slurm-init-controller"));
        mount("bin", Map.of("entrypoint.sh", "#!/bin/sh\nprintf 'daemon[%s]' \"$@\"\n"));
        return container(Stacks.values(stack).at("/controller/slurmctld"))
                .followedBy(List.of("--conf", "'A=b C=d'"))
                .run();
    }

    @Test
    void theScriptRunsBeforeTheDaemonWhichGetsItsArgumentsIntact() {
        assertThat(start("echo '{{ x }}' \"$(echo ran)\" 'a\"b' '$$'").out())
                .isEqualTo("{{ x }} ran a\"b $$\ndaemon[--conf]daemon['A=b C=d']");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(exit 7)\necho later", "#!/bin/sh\nexit 7"})
    void aFailingScriptFailsThePod(String script) {
        Exec.Result result = start(script);
        assertThat(result.status()).isEqualTo(7);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("init.sh failed with status 7");
    }

    @Test
    void aShellThatIsNoLoginShellSourcesTheProfile() {
        mount("etc/profile.d", configMap(FETCHED, "torchpass-login-profile"));
        Path step = mount("steps", configMap(FETCHED, "slurm-init-worker-gpu")).resolve("20-torchpass-profile.sh");
        assertThat(container(obj("command", arr(step.toString()))).run().status())
                .isZero();
        assertThat(Exec.of(List.of("bash", "-c", ". " + root.resolve("etc/bash.bashrc") + "; printenv TORCHPASS_READY"))
                        .run()
                        .out())
                .isEqualTo("yes\n");
    }

    @Test
    void usersAreAddedAndFollowedAndTheImagesOwnStay() throws IOException {
        mount(
                "etc",
                Map.of("passwd", "root:x:0:0::/root:/bin/sh\n", "group", "root:x:0:\n", "shadow", "root:*:::::::\n"));
        mount("etc/skel", Map.of(".profile", ""));
        mount("etc/profile.d", Map.of("other.sh", ""));
        String stack = EVERYTHING.replace("mountPath: /home", "mountPath: " + root);
        Path table = mount("table", configMap(stack, "slurm-users"));
        Path step = mount("steps", configMap(stack, "slurm-init-login")).resolve("10-users.sh");
        String lock = root.resolve("lock").toString();
        Exec sync = container(obj(
                        "command", arr("flock", "--shared", lock, "-c", step + " >" + root.resolve("log") + " 2>&1")))
                .with(Map.of("USERS_DIR", table.toString(), "POLL_SECONDS", "0.1"));
        assertThat(sync.run().status()).isZero();
        assertThat(root.resolve("etc/passwd"))
                .content()
                .startsWith("root:x:0:0::/root:/bin/sh\n")
                .contains("pretrain:x:2001:2001::" + root + "/home/pretrain:/bin/bash\n");
        assertThat(root.resolve("etc/group")).content().contains("research:x:3000:pretrain\n");
        assertThat(root.resolve("etc/ssh/authorized_keys.d/pretrain")).content().startsWith("ssh-ed25519 ");
        assertThat(root.resolve("home/evals/.profile")).exists();

        mount("table", configMap(stack.replaceFirst("  pretrain: .*", "  later: {uid: 2005}"), "slurm-users"));
        assertThat(Waits.until(
                        Duration.ofSeconds(30),
                        () -> Files.exists(root.resolve("home/later"))
                                && !Files.exists(root.resolve("etc/ssh/authorized_keys.d/pretrain"))))
                .isTrue();
        assertThat(Files.readAllLines(root.resolve("etc/passwd")))
                .map(line -> line.split(":")[0])
                .containsExactly("root", "evals", "later");
        assertThat(root.resolve("home/pretrain")).exists();

        Files.writeString(root.resolve("etc/passwd"), "ubuntu:x:2002:2002::/:/bin/sh\n", StandardOpenOption.APPEND);
        assertThat(sync.run().status()).isEqualTo(1);
        assertThat(root.resolve("log")).content().contains("already has 2002");

        // The loop ends with its table, and holds the lock until then. It must not write while the folder is deleted.
        Files.move(table, root.resolve("unmounted"));
        assertThat(Exec.of(List.of("flock", "--wait=30", lock, "true")).run().status())
                .isZero();
    }

    private Exec.Result fetch(int port, String sha256) {
        String stack = FETCHED.replace("https://downloads.example.com", "http://127.0.0.1:" + port)
                .replace(".tar.gz", ".tar.gz?token=hush")
                .replace("0".repeat(64), sha256);
        return container(Stacks.values(stack).at("/nodesets/gpu/podSpec/initContainers/0"))
                .with(Map.of("no_proxy", "127.0.0.1"))
                .run();
    }

    @Test
    void theFetchRetriesChecksItsChecksumAndGivesUp() throws IOException {
        Path archive = root.resolve("archive");
        Exec.of(List.of(
                        "tar",
                        "-czf",
                        archive.toString(),
                        "-C",
                        mount("source/tools", Map.of("start", "started"))
                                .getParent()
                                .toString(),
                        "."))
                .run();
        String sha256 =
                Exec.of(List.of("sha256sum", archive.toString())).run().out().substring(0, 64);
        var requests = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(requests.incrementAndGet() % 5 == 1 ? 503 : 200, 0);
            exchange.getResponseBody().write(Files.readAllBytes(archive));
            exchange.close();
        });
        server.start();
        int port = server.getAddress().getPort();
        try {
            Exec.Result wrong = fetch(port, "f".repeat(64));
            assertThat(wrong.status()).isEqualTo(1);
            assertThat(wrong.err())
                    .contains("attempt 5 of 5: its SHA-256 is " + sha256)
                    .doesNotContain("hush");
            assertThat(requests).hasValue(5);
            assertThat(root.resolve("tools")).doesNotExist();

            assertThat(fetch(port, sha256).status()).isZero();
            assertThat(requests).hasValue(7);
            assertThat(root.resolve("tools/start")).hasContent("started").isExecutable();
        } finally {
            server.stop(0);
        }
        Exec.Result down = fetch(port, sha256);
        assertThat(down.status()).isEqualTo(1);
        assertThat(down.err()).contains("attempt 5 of 5: the download failed");
    }

    @Test
    void aWorkerWaitsForTheOrchestratorForABoundedTime() throws IOException {
        assertThat(configMap(FETCHED, "slurm-init-worker-gpu").get("25-torchpass-wait.sh"))
                .contains("HOST=torchpass-orchestrator.slurm\nPORT=26001\nWAIT_SECONDS=300\n");
        Exec wait;
        try (var orchestrator = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            wait = Exec.of(List.of(
                    "bash",
                    "-c",
                    Scripts.with(
                            Map.of("HOST", "127.0.0.1", "PORT", "" + orchestrator.getLocalPort(), "WAIT_SECONDS", "1"),
                            TorchPassFeature.class,
                            "torchpass-wait.sh")));
            assertThat(wait.run().status()).isZero();
        }
        assertThat(wait.run().err()).contains("did not answer within 1 s");
    }

    @Test
    void aHostLearnsTheControllersNameOnceAndCloudInitHoldsTheBundle() {
        Map<String, String> bundle =
                Stacks.plan(EVERYTHING).join().orElseThrow().files("a2V5");
        Path hosts = TextFiles.write(root.resolve("hosts"), "127.0.0.1 localhost\n");
        Exec helper = Exec.of(List.of("bash", "-c", bundle.get("slurmstack-hosts")))
                .with(Map.of("HOSTS_FILE", hosts.toString()));
        assertThat(List.of(helper.run().status(), helper.run().status())).containsOnly(0);
        assertThat(hosts).hasContent("127.0.0.1 localhost\n192.0.2.10 slurm-controller.hpc # slurmstack\n");
        assertThat(Stacks.yaml(bundle.get("cloud-init.yaml")).findValuesAsText("content"))
                .containsExactly(
                        "a2V5",
                        bundle.get("slurmstack-hosts"),
                        bundle.get("cgroup-local.conf"),
                        bundle.get("slurmd.service"));
        assertThat(bundle.get("slurmd.service")).contains("--conf-server 192.0.2.10:6817", "without NAT");
    }

    @Test
    void everyScriptPassesShellCheckAsItIsDeployed() {
        Map<String, String> scripts = new TreeMap<>();
        for (String stack : List.of(EVERYTHING, FETCHED)) {
            Stream.of("controller", "login", "worker-gpu")
                    .forEach(role -> configMap(stack, Names.initScripts(role))
                            .forEach((name, text) ->
                                    scripts.put(Digests.sha256(text), name.equals("init.sh") ? "" : text)));
            Stacks.model(stack).workloads().stream()
                    .flatMap(workload -> workload.pod().containers().stream())
                    .filter(container ->
                            container.json().at("/command/1").asText().equals("-c"))
                    .map(container -> container.json().at("/command/2").asText().replace("$$", "$"))
                    .forEach(text -> scripts.put(Digests.sha256(text), text));
        }
        scripts.values().removeIf(String::isEmpty);
        assertThat(scripts).hasSizeGreaterThan(8);
        Exec.Result result = Exec.of(RealParts.tool(Tool.SHELLCHECK))
                .in(mount("scripts", scripts))
                .followedBy(List.copyOf(scripts.keySet()))
                .run();
        assertThat(result.status()).as(result.output()).isZero();
    }
}
