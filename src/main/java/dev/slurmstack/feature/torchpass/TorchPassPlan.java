package dev.slurmstack.feature.torchpass;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Requests;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.SlurmPod;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The wiring for TorchPass: its own objects, and what it adds to Slurm's pods. */
public record TorchPassPlan(TorchPassSpec spec, String namespace, String release) {
    private static final String SERVICE = "torchpass-orchestrator";
    private static final String PROFILE = "torchpass-login-profile";
    private static final String PAYLOAD = "torchpass-payload";
    private static final String PROFILE_FILE = "torchpass.sh";
    private static final int MONITOR_PORT = 26000;
    private static final int ORCHESTRATOR_PORT = 26001;
    private static final int WORKER_PORT = 26002;
    private static final Resources SIDECAR = Resources.of(100, 128);

    public static String address(String namespace) {
        return SERVICE + "." + namespace + ":" + ORCHESTRATOR_PORT;
    }

    Extras extras(SlurmPod.Kind kind) {
        return kind == SlurmPod.Kind.CONTROLLER ? onController() : kind.hasShells() ? onShells(kind) : Extras.NONE;
    }

    void declare(Scope scope) {
        // Its pod comes with the Slurm release, which comes after it.
        var service = new ServiceBuilder()
                .withNewMetadata()
                .addToAnnotations("pulumi.com/skipAwait", "true")
                .endMetadata()
                .withNewSpec();
        service.addToSelector(Labels.APP, "slurmctld").addToSelector(Labels.INSTANCE, release);
        service.addNewPort()
                .withName("orchestrator")
                .withPort(ORCHESTRATOR_PORT)
                .withNewTargetPort(ORCHESTRATOR_PORT)
                .endPort();
        scope.object(
                "orchestrator",
                KubeObject.of(namespace, SERVICE, service.endSpec().build()));
        scope.object(
                "profile",
                KubeObject.configMap(
                        namespace, PROFILE, Map.of(PROFILE_FILE, spec.profile().orElseThrow())));
    }

    private Extras onController() {
        ContainerPort[] ports = {port("torchpass", MONITOR_PORT), port("orchestrator", ORCHESTRATOR_PORT)};
        Optional<TorchPassSpec.Download> download = spec.fetch().flatMap(TorchPassSpec.Fetch::controller);
        var sidecar = new ContainerBuilder()
                .withName("torchpass-sidecar")
                .withPorts(ports)
                .withResources(SIDECAR.asRequests());
        download.ifPresent(given -> sidecar.withVolumeMounts(mount().build()));
        Extras served = spec.sidecarImage()
                .map(image ->
                        Extras.sidecar(sidecar.withImage(image), spec.sidecar().orElse(obj())))
                .orElse(Extras.ports(ports));
        return download.map(given -> served.plus(payload(fetcher(given)))
                        .plus(given.run().map(this::controllerStep).orElse(Extras.NONE)))
                .orElse(served);
    }

    private Extras controllerStep(String run) {
        return spec.fetch().orElseThrow().deferController()
                ? Extras.step("torchpass-install", install(run))
                        .plus(Extras.step("30-torchpass.sh", Scripts.text(getClass(), "torchpass-defer.sh")))
                : Extras.step("30-torchpass.sh", install(run));
    }

    private Extras onShells(SlurmPod.Kind kind) {
        boolean worker = kind == SlurmPod.Kind.WORKER;
        Optional<TorchPassSpec.Download> download = spec.fetch().map(fetch -> worker ? fetch.worker() : fetch.login());
        Extras extras = payload(download.map(this::fetcher)
                        .orElseGet(() ->
                                Requests.helper(PAYLOAD, spec.payloadImage().orElseThrow(), spec.payloadCommand())))
                .plus(Extras.mounted(
                        Extras.configMap(PROFILE),
                        Extras.at("torchpass-profile", "/etc/profile.d/" + PROFILE_FILE)
                                .withSubPath(PROFILE_FILE)
                                .withReadOnly(true)))
                .plus(Extras.restartOn(spec.profile().orElseThrow()))
                .plus(Extras.step("20-torchpass-profile.sh", Scripts.text(getClass(), "torchpass-profile.sh")))
                .plus(download.flatMap(TorchPassSpec.Download::run)
                        .map(run -> Extras.step("30-torchpass.sh", install(run)))
                        .orElse(Extras.NONE));
        return worker
                ? extras.plus(Extras.ports(port("torchpass", WORKER_PORT)))
                        .plus(spec.fetch().map(this::awaitOrchestrator).orElse(Extras.NONE))
                : extras;
    }

    private Extras awaitOrchestrator(TorchPassSpec.Fetch fetch) {
        return Extras.step(
                "25-torchpass-wait.sh",
                Scripts.with(
                        Map.of(
                                "HOST",
                                SERVICE + "." + namespace,
                                "PORT",
                                Integer.toString(ORCHESTRATOR_PORT),
                                "WAIT_SECONDS",
                                Integer.toString(fetch.orchestratorTimeout())),
                        getClass(),
                        "torchpass-wait.sh"));
    }

    private static VolumeMountBuilder mount() {
        return Extras.at("torchpass", "/opt/torchpass");
    }

    private static Extras payload(ContainerBuilder container) {
        return Extras.mounted(Extras.emptyDir(), mount())
                .plus(Extras.initContainer(container.withVolumeMounts(mount().build())));
    }

    /** In the login image, the only stock one that has curl and the certificate authorities. */
    private ContainerBuilder fetcher(TorchPassSpec.Download download) {
        return Requests.helper(PAYLOAD, Pins.slurmImage("login"), Scripts.command(getClass(), "torchpass-fetch.sh"))
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .withEnv(Scripts.environment(Map.of(
                        "URL", download.url(),
                        "SHA256", download.sha256().toLowerCase(Locale.ROOT),
                        "ATTEMPTS", Integer.toString(spec.fetch().orElseThrow().attempts()))));
    }

    private static String install(String run) {
        return "#!/usr/bin/env bash\nset -e\ncd \"${TORCHPASS_DIR:-/opt/torchpass}\"\n" + run + "\n";
    }

    private static ContainerPort port(String name, int number) {
        return new ContainerPortBuilder()
                .withName(name)
                .withContainerPort(number)
                .withProtocol("TCP")
                .build();
    }
}
