package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.spec.TorchPassSpec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The wiring for TorchPass: its own objects, and what it adds to Slurm's pods. */
record TorchPassPlan(Site site, TorchPassSpec spec) {
    private static final String SERVICE = "torchpass-orchestrator";
    private static final String PROFILE = "torchpass-login-profile";
    private static final String PROFILE_FILE = "torchpass.sh";
    private static final int MONITOR_PORT = 26000;
    private static final int ORCHESTRATOR_PORT = 26001;
    private static final int WORKER_PORT = 26002;
    private static final ObjectNode MOUNT = obj("name", "torchpass", "mountPath", "/opt/torchpass");

    static Optional<TorchPassPlan> of(Site site) {
        return site.spec().torchpass().filter(TorchPassSpec::enabled).map(spec -> new TorchPassPlan(site, spec));
    }

    static Extras extras(Site site, Role.Kind kind) {
        return of(site).map(plan -> kind == Role.Kind.CONTROLLER ? plan.onController() : plan.onShells(kind))
                .orElse(Extras.NONE);
    }

    Bundle bundle() {
        KubeObject service = KubeObject.of(
                "v1",
                "Service",
                site.namespace(),
                SERVICE,
                obj(
                        // Its pod comes with the Slurm release, which comes after it.
                        "metadata", obj("annotations", obj("pulumi.com/skipAwait", "true")),
                        "spec",
                                obj(
                                        "selector", obj(Labels.APP, "slurmctld", Labels.INSTANCE, Names.SLURM_RELEASE),
                                        "ports",
                                                arr(obj(
                                                        "name",
                                                        "orchestrator",
                                                        "port",
                                                        ORCHESTRATOR_PORT,
                                                        "targetPort",
                                                        ORCHESTRATOR_PORT)))));
        return Bundle.EMPTY.then(
                new Part.Manifest("orchestrator", service),
                new Part.Manifest(
                        "profile",
                        KubeObject.configMap(
                                site.namespace(),
                                PROFILE,
                                Map.of(PROFILE_FILE, spec.profile().orElseThrow()))));
    }

    /** Bare-metal hosts get this file too, and we cannot put the library on them. */
    String plugstackLine() {
        return (site.spec().externalNodes().isEmpty() ? "required " : "optional ")
                + spec.spankPlugin().orElseThrow();
    }

    private Extras onController() {
        List<ObjectNode> ports = List.of(port("torchpass", MONITOR_PORT), port("orchestrator", ORCHESTRATOR_PORT));
        Optional<TorchPassSpec.Download> download = spec.fetch().flatMap(TorchPassSpec.Fetch::controller);
        Extras served = spec.sidecarImage()
                .map(image -> Extras.sidecar(Json.merge(
                        obj(
                                "name",
                                "torchpass-sidecar",
                                "image",
                                image,
                                "ports",
                                ports,
                                "resources",
                                Requests.TORCHPASS.asRequests(),
                                "volumeMounts",
                                Json.when(download.isPresent(), arr(MOUNT))),
                        spec.sidecar().orElse(obj()))))
                .orElse(Extras.ports(ports));
        return download.map(given -> served.plus(payload(fetcher(given)))
                        .plus(given.run().map(this::controllerStep).orElse(Extras.NONE)))
                .orElse(served);
    }

    private Extras controllerStep(String run) {
        return spec.fetch().orElseThrow().deferController()
                ? Extras.step("torchpass-install", install(run))
                        .plus(Extras.step("30-torchpass.sh", Scripts.text("torchpass-defer.sh")))
                : Extras.step("30-torchpass.sh", install(run));
    }

    private Extras onShells(Role.Kind kind) {
        boolean worker = kind == Role.Kind.WORKER;
        Optional<TorchPassSpec.Download> download = spec.fetch().map(fetch -> worker ? fetch.worker() : fetch.login());
        Extras extras = payload(download.map(this::fetcher)
                        .orElseGet(() -> obj("image", spec.payloadImage(), "command", spec.payloadCommand())))
                .plus(Extras.mounted(
                        "torchpass-profile",
                        obj("configMap", obj("name", PROFILE)),
                        obj("mountPath", "/etc/profile.d/" + PROFILE_FILE, "subPath", PROFILE_FILE, "readOnly", true)))
                .plus(Extras.restartOn(spec.profile().orElseThrow()))
                .plus(Extras.step("20-torchpass-profile.sh", Scripts.text("torchpass-profile.sh")))
                .plus(download.flatMap(TorchPassSpec.Download::run)
                        .map(run -> Extras.step("30-torchpass.sh", install(run)))
                        .orElse(Extras.NONE));
        return worker
                ? extras.plus(Extras.ports(List.of(port("torchpass", WORKER_PORT))))
                        .plus(spec.fetch().map(this::awaitOrchestrator).orElse(Extras.NONE))
                : extras;
    }

    private Extras awaitOrchestrator(TorchPassSpec.Fetch fetch) {
        return Extras.step(
                "25-torchpass-wait.sh",
                Scripts.with(
                        Map.of(
                                "HOST",
                                SERVICE + "." + site.namespace(),
                                "PORT",
                                Integer.toString(ORCHESTRATOR_PORT),
                                "WAIT_SECONDS",
                                Integer.toString(fetch.orchestratorTimeout())),
                        "torchpass-wait.sh"));
    }

    private static Extras payload(ObjectNode container) {
        return Extras.mounted("torchpass", obj("emptyDir", obj()), MOUNT)
                .plus(Extras.initContainer(Json.merge(
                        obj("name", "torchpass-payload"),
                        container,
                        obj("resources", Requests.HELPER.asRequests(), "volumeMounts", arr(MOUNT)))));
    }

    /** In the login image, the only stock one that has curl and the certificate authorities. */
    private ObjectNode fetcher(TorchPassSpec.Download download) {
        return obj(
                "image", Pins.slurmImage("login"),
                "command", Scripts.command("torchpass-fetch.sh"),
                "terminationMessagePolicy", "FallbackToLogsOnError",
                "env",
                        Scripts.environment(Map.of(
                                "URL",
                                download.url(),
                                "SHA256",
                                download.sha256().toLowerCase(Locale.ROOT),
                                "ATTEMPTS",
                                Integer.toString(spec.fetch().orElseThrow().attempts()))));
    }

    private static String install(String run) {
        return "#!/usr/bin/env bash\nset -e\ncd \"${TORCHPASS_DIR:-/opt/torchpass}\"\n" + run + "\n";
    }

    private static ObjectNode port(String name, int number) {
        return obj("name", name, "containerPort", number, "protocol", "TCP");
    }
}
