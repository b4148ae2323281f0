package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keeper's and the gate's source, from src/main/python. It reaches their pods in a ConfigMap, so we build no image. */
public final class PythonCode {
    private static final String CONFIG_MAP = "slurm-tools";
    private static final String FOLDER = "/opt/slurmstack/tools";

    static final Map<String, String> FILES = Stream.of(String.join(
                            " ",
                            "associations cloud commands deadline demand drains findings gate hopeless hosts jobs keeper kube ledger",
                            "limits logs moved moves pods quotas records repairs rollout room rotation scaling shrink slurm tending trial",
                            "upgrade waiting wanted")
                    .split(" "))
            .collect(Collectors.toUnmodifiableMap(
                    name -> name + ".py", name -> Scripts.text(Scripts.class, "python/" + name + ".py")));

    private static final String DIGEST = Json.digest(obj("files", FILES));

    private PythonCode() {}

    static KubeObject configMap(Site site) {
        return KubeObject.configMap(site.namespace(), CONFIG_MAP, FILES);
    }

    public static VolumeBuilder volume() {
        return Extras.configMap(CONFIG_MAP).withName("tools");
    }

    public static ContainerBuilder container(String program) {
        return new ContainerBuilder()
                .withName(program)
                .withCommand("python3", "-B", FOLDER + "/" + program + ".py")
                .withVolumeMounts(Extras.at("tools", FOLDER).withReadOnly(true).build());
    }

    public static String digest() {
        return DIGEST;
    }
}
