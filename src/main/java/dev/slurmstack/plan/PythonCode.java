package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keeper's and the gate's source, from src/main/python. It reaches their pods in a ConfigMap, so we build no image. */
final class PythonCode {
    private static final String CONFIG_MAP = "slurm-tools";
    private static final String FOLDER = "/opt/slurmstack/tools";

    static final Map<String, String> FILES = Stream.of(
                    "associations",
                    "commands",
                    "drains",
                    "findings",
                    "gate",
                    "hopeless",
                    "keeper",
                    "kube",
                    "ledger",
                    "pods",
                    "records",
                    "rollout",
                    "slurm",
                    "trial",
                    "wanted")
            .collect(
                    Collectors.toUnmodifiableMap(name -> name + ".py", name -> Scripts.text("python/" + name + ".py")));

    private PythonCode() {}

    static Part part(Site site) {
        return new Part.Manifest("tools", KubeObject.configMap(site.namespace(), CONFIG_MAP, FILES));
    }

    static Extras mounted() {
        return Extras.mounted(
                "tools", obj("configMap", obj("name", CONFIG_MAP)), obj("mountPath", FOLDER, "readOnly", true));
    }

    static List<String> command(String program) {
        return List.of("python3", "-B", FOLDER + "/" + program + ".py");
    }

    static String digest() {
        return Json.digest(obj("files", FILES));
    }
}
