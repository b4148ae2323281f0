package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The values of the stock {@code slurm} chart. */
record SlurmValues(Site site) {
    private static final ObjectNode ALPINE =
            obj("image", image(Pins.ALPINE), "resources", Requests.HELPER.asRequests());

    Release release() {
        var settings = new SlurmSettings(site);
        Map<String, ObjectNode> nodeSets = new TreeMap<>();
        site.workers().forEach(pool -> nodeSets.put(pool.name(), nodeSet(pool, settings)));
        return new Release(
                Names.SLURM_RELEASE,
                site.namespace(),
                Pins.SLURM,
                obj(
                        "clusterName", site.spec().name(),
                        "slurmKey",
                                obj(
                                        "create",
                                        false,
                                        "secretRef",
                                        obj("name", Names.SLURM_KEY_SECRET, "key", Names.SLURM_KEY)),
                        "jwtKey",
                                obj(
                                        "create",
                                        false,
                                        "secretRef",
                                        obj("name", Names.JWT_KEY_SECRET, "key", Names.JWT_KEY)),
                        "configFiles", settings.files(),
                        "controller", controller(settings),
                        "restapi",
                                obj(
                                        "slurmrestd",
                                        container("slurmrestd", Requests.REST_API),
                                        "podSpec",
                                        site.placement()),
                        "loginsets", obj(Names.LOGIN_SET, login()),
                        "nodesets", nodeSets));
    }

    private ObjectNode controller(SlurmSettings settings) {
        return obj(
                "slurmctld", container("slurmctld", Requests.CONTROLLER),
                // Without this, an edit to a file such as gres.conf neither restarts nor reconfigures slurmctld.
                "inplaceReconfigure", true,
                "reconfigure", container("slurmctld", Requests.HELPER),
                "logfile", ALPINE,
                "persistence", obj("existingClaim", Names.STATE_CLAIM),
                "extraConf", settings.extraConf(),
                "podSpec", site.placement());
    }

    private ObjectNode login() {
        return obj(
                "login", Json.merge(container("login", Requests.LOGIN), obj("volumeMounts", mounts())),
                "initconf", ALPINE,
                // The chart's default is a LoadBalancer, which would open SSH to the world.
                "service", obj("spec", obj("type", "ClusterIP")),
                "podSpec", Json.merge(site.placement().toJson(), obj("volumes", volumes())));
    }

    private ObjectNode nodeSet(Pool pool, SlurmSettings settings) {
        var placement = new Placement(Pool.tolerationsFor(List.of(pool)), pool.selector(), Optional.empty());
        return obj(
                "replicas", pool.nodes().size(),
                "slurmd",
                        obj(
                                "image",
                                image(Pins.slurmImage("slurmd")),
                                "resources",
                                WorkerSize.of(site, pool).toResources(),
                                "volumeMounts",
                                mounts()),
                "logfile", ALPINE,
                "extraConf",
                        pool.accelerator()
                                .map(devices -> "Gres=" + devices.vendor().gres() + ":" + devices.count()),
                "partition", obj("enabled", true, "config", settings.partition(pool)),
                "podSpec", Json.merge(placement.toJson(), obj("volumes", volumes())));
    }

    private List<ObjectNode> volumes() {
        return site.spec().storage().keySet().stream()
                .map(name -> obj("name", "claim-" + name, "persistentVolumeClaim", obj("claimName", name)))
                .toList();
    }

    private List<ObjectNode> mounts() {
        return site.spec().storage().entrySet().stream()
                .map(storage -> obj(
                        "name",
                        "claim-" + storage.getKey(),
                        "mountPath",
                        storage.getValue().mountPath()))
                .toList();
    }

    private static ObjectNode container(String image, Resources requests) {
        return obj("image", image(Pins.slurmImage(image)), "resources", requests.asRequests());
    }

    /** In parts: the chart takes a whole reference too, but Helm warns when a text replaces a table. */
    private static ObjectNode image(String reference) {
        int colon = reference.lastIndexOf(':');
        return obj("repository", reference.substring(0, colon), "tag", reference.substring(colon + 1));
    }
}
