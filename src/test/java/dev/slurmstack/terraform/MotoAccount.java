package dev.slurmstack.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.slurmstack.data.Json;
import dev.slurmstack.support.Loopback;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Daemon;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Waits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.opentest4j.TestAbortedException;

/** An empty account of moto's, with the provider and OpenTofu beside it in a network that has nothing but loopback. */
final class MotoAccount implements AutoCloseable {
    static final String VERSION = "5.1.22";

    /** The network is its own, so the port is free. */
    private static final String PORT = "5000";

    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final Sandbox sandbox = new Sandbox();
    private final Path folder = sandbox.folder("stack");
    private final Terraform terraform;
    private final Daemon moto;
    private final String provider;

    MotoAccount(Terraform terraform) {
        this.terraform = terraform;
        Path prefix = RealParts.TOOLS.cache().resolve("tools/moto-" + VERSION);
        RealParts.TOOLS.install(prefix, List.of("moto=" + VERSION, "python=3.13"), System.err::println);
        moto = sandbox.serve(
                "moto",
                newNetwork()
                        .followedBy(
                                List.of(prefix.resolve("bin/moto_server").toString(), "-H", "127.0.0.1", "-p", PORT))
                        .withOnly(environment())
                        .with(Map.of("MOTO_IAM_LOAD_MANAGED_POLICIES", "true", "MOTO_EC2_LOAD_DEFAULT_AMIS", "false")));
        awaitLine(moto, "Running on (.*)");
        assertThat(Json.list(
                        parse(sandbox.run(inside("ip", "-json", "link", "show", "up"))
                                .out()),
                        link -> link.path("ifname").asText()))
                .as("the interfaces that the provider could use")
                .containsExactly("lo");
        // One for all commands. OpenTofu would start this program of 1 GB several times for each.
        provider = awaitLine(
                sandbox.serve("provider", inside(terraform.providerProgram().toString(), "-debug")),
                "TF_REATTACH_PROVIDERS='(.*)'");
    }

    private static Exec newNetwork() {
        RealParts.require("nsenter");
        try {
            return Loopback.inside();
        } catch (TestAbortedException e) {
            throw new AssertionError("The provider is applied only in a network namespace. " + e.getMessage(), e);
        }
    }

    /** Nothing is inherited but the path, so no real credentials, profile or proxy are seen. */
    private Map<String, String> environment() {
        return Map.of(
                "PATH", System.getenv("PATH"),
                "HOME", folder.toString(),
                "TMPDIR", sandbox.folder("tmp").toString(),
                "CHECKPOINT_DISABLE", "1",
                "TF_LOG_SDK", "off",
                "GOGC", "400",
                "AWS_ENDPOINT_URL", "http://127.0.0.1:" + PORT,
                "AWS_ACCESS_KEY_ID", "stand-in",
                "AWS_SECRET_ACCESS_KEY", "stand-in",
                "AWS_EC2_METADATA_DISABLED", "true");
    }

    private Exec inside(String... command) {
        return Exec.of(List.of(
                        "nsenter", "--target", String.valueOf(moto.process().pid()), "--net"))
                .followedBy(Loopback.isRoot() ? List.of() : List.of("--user", "--preserve-credentials"))
                .followedBy(List.of(command))
                .in(folder)
                .withOnly(environment());
    }

    private static String awaitLine(Daemon daemon, String pattern) {
        Matcher line = Pattern.compile(pattern).matcher("");
        assertThat(Waits.until(Duration.ofMinutes(2), () -> {
                    daemon.checkAlive();
                    return line.reset(daemon.output()).find();
                }))
                .as("%s has started: %s", daemon.name(), daemon.output())
                .isTrue();
        return line.group(1);
    }

    /** Each error, after the address of its resource. */
    List<String> apply(JsonNode configuration) {
        return errors(configuration, "apply", "-auto-approve", "-parallelism=30");
    }

    List<String> destroy(JsonNode configuration) {
        return errors(configuration, "destroy", "-auto-approve", "-parallelism=30");
    }

    /** The resources that would change, after all have been read again. */
    List<PlannedChange> plan(JsonNode configuration) {
        assertThat(errors(configuration, "plan", "-out=plan"))
                .as("the errors of plan")
                .isEmpty();
        return show("plan")
                .path("resource_changes")
                .valueStream()
                .map(PlannedChange::of)
                .filter(change -> !change.actions().equals(List.of("no-op")))
                .toList();
    }

    /** Its {@code resources} and its {@code outputs}. */
    JsonNode state() {
        try {
            return MAPPER.readTree(folder.resolve("terraform.tfstate").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JsonNode show(String file) {
        Exec.Result result = sandbox.run(tofu(List.of("show", "-json", file)));
        assertThat(result.status()).as(result.err()).isZero();
        return parse(result.out());
    }

    private List<String> errors(JsonNode configuration, String... arguments) {
        sandbox.write("stack/main.tf.json", configuration.toPrettyString());
        Exec.Result result = sandbox.run(tofu(List.of(arguments)).followedBy(List.of("-json", "-input=false")));
        List<String> errors = result.out()
                .lines()
                .filter(line -> line.startsWith("{"))
                .map(line -> parse(line).path("diagnostic"))
                .filter(said -> said.path("severity").asText().equals("error"))
                .map(said -> said.path("address").asText() + ": "
                        + said.path("summary").asText() + " "
                        + said.path("detail").asText())
                .toList();
        assertThat(result.status()).as(result.output()).isEqualTo(errors.isEmpty() ? 0 : 1);
        return errors;
    }

    private Exec tofu(List<String> arguments) {
        return inside(terraform.tofuProgram().toString())
                .followedBy(arguments)
                .with(Map.of("TF_REATTACH_PROVIDERS", provider))
                .within(Duration.ofMinutes(9));
    }

    private static JsonNode parse(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        sandbox.close();
    }
}
