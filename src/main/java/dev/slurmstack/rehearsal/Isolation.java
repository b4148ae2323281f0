package dev.slurmstack.rehearsal;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.data.Words;
import dev.slurmstack.rehearsal.cluster.Access;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Home;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Toolbox;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The environment of every process of a rehearsal. It is built from nothing, so no credential or state leaks in. */
final class Isolation {
    private Isolation() {}

    /** @param context the name under which the local cluster is in the kubeconfig; empty for none */
    static Map<String, String> environment(Sandbox sandbox, Toolbox tools, Access access, Optional<String> context) {
        Path bin = sandbox.folder("bin");
        ObjectNode credential = obj(
                "apiVersion",
                "client.authentication.k8s.io/v1beta1",
                "kind",
                "ExecCredential",
                "status",
                obj("token", access.token()));
        Folders.script(bin.resolve("aws"), """
                #!/bin/sh
                # Stands in for the AWS CLI, which the generated kubeconfig asks for its token.
                [ "$1 $2" = "eks get-token" ] || exit 2
                echo '%s'
                """.formatted(credential));
        // A CLI older than 3.169 looks for a Java pack under this name.
        Folders.script(
                bin.resolve("pulumi-analyzer-policy-java"),
                "#!/bin/sh\nexec "
                        + Words.shellWord(
                                Home.folder().resolve("policies/mvn-launcher").toString()) + "\n");

        Map<String, String> environment = new HashMap<>();
        environment.put(
                "PATH", bin + File.pathSeparator + tools.variable("PATH").orElse("/usr/bin:/bin"));
        environment.put("HOME", sandbox.folder("home").toString());
        environment.put("TMPDIR", sandbox.folder("tmp").toString());
        environment.put(
                "LC_ALL",
                tools.variable("LC_ALL").or(() -> tools.variable("LANG")).orElse("C.UTF-8"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put(
                "KUBECONFIG",
                sandbox.write(
                                "users-kubeconfig",
                                context.map(access::kubeconfig).orElse(""))
                        .toString());
        environment.put("AWS_EC2_METADATA_DISABLED", "true");
        environment.put("PULUMI_HOME", sandbox.folder("home/.pulumi").toString());
        environment.put("PULUMI_BACKEND_URL", "file://" + sandbox.folder("state"));
        environment.put("PULUMI_CONFIG_PASSPHRASE", UUID.randomUUID().toString());
        environment.put("PULUMI_SKIP_UPDATE_CHECK", "true");
        environment.put("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true");
        environment.put("PULUMI_IGNORE_AMBIENT_PLUGINS", "false");
        // The event log is behind this switch.
        environment.put("PULUMI_DEBUG_COMMANDS", "true");
        environment.put("SLURMSTACK_CACHE", tools.cache().toString());
        environment.put("SLURMSTACK_CLASSPATH", Home.classPath());
        environment.put(ChartRenderer.OFFLINE_VARIABLE, "1");
        return environment;
    }
}
