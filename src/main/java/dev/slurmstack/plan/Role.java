package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.spec.AccountingSpec;
import dev.slurmstack.spec.AdditionsSpec;
import dev.slurmstack.spec.ControllerSpec;
import dev.slurmstack.spec.LoginSpec;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.RoleSpec;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One kind of Slurm pod, with all that the stack's features add to it. */
record Role(Kind kind, String name, RoleSpec spec, Extras extras) {
    enum Kind {
        CONTROLLER("slurmctld"),
        LOGIN("login"),
        WORKER("slurmd"),
        REST_API("slurmrestd"),
        ACCOUNTING("slurmdbd");

        /** The name of its main container, of that container's port, and of its stock image. */
        final String daemon;

        Kind(String daemon) {
            this.daemon = daemon;
        }
    }

    private static final String USERS_SCRIPT = "init.sh";
    private static final String STEPS = "/opt/slurmstack/steps";
    private static final int EXECUTABLE = 0555;

    static Role controller(Site site) {
        ControllerSpec controller = site.spec().controller();
        return of(
                site,
                Kind.CONTROLLER,
                "controller",
                controller.pod(),
                Extras.NONE,
                controller.additions(),
                controller.initScript());
    }

    static Role login(Site site) {
        LoginSpec login = site.spec().login();
        return of(
                site,
                Kind.LOGIN,
                "login",
                login.pod(),
                DataMounts.of(site, login.data()).plus(UsersPlan.extras(site, true)),
                login.additions(),
                login.initScript());
    }

    static Role worker(Site site, Pool pool) {
        PoolSpec spec = pool.spec();
        return of(
                site,
                Kind.WORKER,
                "worker-" + pool.name(),
                spec.pod(),
                DataMounts.of(site, spec.data())
                        .plus(spec.localScratch()
                                .map(path ->
                                        Extras.mounted("local-scratch", obj("emptyDir", obj()), obj("mountPath", path)))
                                .orElse(Extras.NONE))
                        .plus(UsersPlan.extras(site, false))
                        .plus(TopologyPlan.onWorkers(site, Images.of(site, Kind.WORKER, spec.pod()))),
                spec.additions(),
                spec.initScript());
    }

    static Role restApi(Site site) {
        return new Role(
                Kind.REST_API,
                "restapi",
                site.spec().restApi().pod(),
                Extras.of(site.spec().restApi().additions()));
    }

    static Role accounting(AccountingSpec spec) {
        return new Role(Kind.ACCOUNTING, "accounting", spec.pod(), Extras.of(spec.additions()));
    }

    static Stream<Role> all(Site site) {
        return Stream.of(
                        Stream.of(controller(site), login(site), restApi(site)),
                        site.spec().accounting().map(Role::accounting).stream(),
                        site.workers().stream().map(pool -> worker(site, pool)))
                .flatMap(Function.identity());
    }

    private static Role of(
            Site site,
            Kind kind,
            String name,
            RoleSpec spec,
            Extras own,
            AdditionsSpec additions,
            Optional<String> script) {
        Extras extras = own.plus(PyxisPlan.extras(site, kind, own.plus(Extras.of(additions))))
                .plus(TorchPassPlan.extras(site, kind))
                .plus(Extras.of(additions))
                .plus(script.map(text -> Extras.step(USERS_SCRIPT, text)).orElse(Extras.NONE));
        return new Role(
                kind,
                name,
                spec,
                extras.plus(scriptMounts(kind, name, extras.steps().keySet())));
    }

    private static Extras scriptMounts(Kind kind, String name, Set<String> scripts) {
        ObjectNode configMap = obj("name", Names.initScripts(name), "defaultMode", EXECUTABLE);
        Extras mounts = scripts.stream().allMatch(USERS_SCRIPT::equals)
                ? Extras.NONE
                : Extras.mounted("init-steps", obj("configMap", configMap), obj("mountPath", STEPS, "readOnly", true));
        if (!scripts.contains(USERS_SCRIPT)) {
            return mounts;
        }
        // slurmctld's user cannot enter the image's /root, so there the volume covers the whole folder.
        ObjectNode where = kind == Kind.CONTROLLER
                ? obj("mountPath", "/root")
                : obj("mountPath", "/root/" + USERS_SCRIPT, "subPath", USERS_SCRIPT);
        return mounts.plus(Extras.mounted(
                "init-script",
                obj(
                        "configMap",
                        Json.merge(configMap, obj("items", arr(obj("key", USERS_SCRIPT, "path", USERS_SCRIPT))))),
                where.put("readOnly", true)));
    }

    boolean hasSteps() {
        return !extras.steps().isEmpty();
    }

    /** An object of our own, and not a chart value, so that no template ever reads a script. */
    Part scripts(String namespace) {
        return new Part.Manifest(
                "init-" + name, KubeObject.configMap(namespace, Names.initScripts(name), extras.steps()));
    }

    /**
     * The chart's values for this role.
     *
     * @param own what is particular to the role, merged before the user's raw values
     */
    ObjectNode values(String image, ObjectNode resources, Placement placement, ObjectNode own) {
        ObjectNode container = obj(
                "image", Images.values(image),
                "resources", resources,
                "volumeMounts", extras.mounts(),
                "ports", extras.ports(),
                "command", Json.when(hasSteps(), Scripts.command("run-init.sh")),
                "startupProbe", Json.when(hasSteps(), startupProbe()));
        ObjectNode pod = Json.merge(
                placement.toJson(),
                obj(
                        "volumes",
                        extras.volumes(),
                        "initContainers",
                        extras.initContainers(),
                        "containers",
                        extras.sidecars()));
        // Editing a ConfigMap restarts nothing.
        ObjectNode readOnce = obj("steps", extras.steps(), "texts", extras.restartOn());
        ObjectNode metadata = obj(
                "metadata",
                Json.when(
                        !readOnce.isEmpty(), obj("annotations", obj("slurmstack.dev/scripts", Json.digest(readOnce)))));
        return Json.merge(
                obj(kind.daemon, container),
                own,
                obj("podSpec", Json.unlessEmpty(pod)),
                metadata,
                spec.values().orElse(obj()));
    }

    /** Half an hour in place of the operator's minute. An override must repeat the handler. */
    private ObjectNode startupProbe() {
        ObjectNode handler = kind == Kind.LOGIN
                ? obj("tcpSocket", obj("port", kind.daemon))
                : obj("httpGet", obj("path", "/livez", "port", kind.daemon));
        return handler.put("periodSeconds", 10).put("failureThreshold", 180);
    }
}
