package dev.slurmstack.rehearsal.cluster;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.tools.Daemon;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Real etcd, kube-apiserver, kube-scheduler and kube-controller-manager, which listen and talk on loopback only. */
public final class ControlPlane {
    /** Admission plugins that differ between clusters. */
    public enum Admission {
        EXTENDED_RESOURCE_TOLERATION,
        /** Only where there is no network but loopback: the API server dials whatever a chart registers. */
        WEBHOOKS
    }

    /** Not the node lifecycle controller, which would taint Nodes that have no kubelet. */
    private static final String CONTROLLERS =
            "deployment,replicaset,statefulset,daemonset,job,serviceaccount,garbagecollector,namespace,"
                    + "persistentvolume-binder,pvc-protection,pv-protection,endpoint,endpointslice,resourcequota";

    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final int TRIES = 3;
    private static final int QUERIES_A_SECOND = 2000;

    private final Sandbox sandbox;
    private final Function<Tool, Path> tools;
    private final List<Daemon> daemons = new CopyOnWriteArrayList<>();
    private final Access access;
    private final Api api;

    /** Starts etcd and the API server, and waits for them. */
    public ControlPlane(Sandbox sandbox, Function<Tool, Path> tools, Set<Admission> admission) {
        this.sandbox = sandbox;
        this.tools = tools;
        access = startApiServer(admission, TRIES);
        api = new Api(access);
        sandbox.onClose(api::close);
    }

    /** Another process may take a free port before our server binds it, so a failed start is tried again. */
    private Access startApiServer(Set<Admission> admission, int tries) {
        try {
            return awaitApiServer(admission, "try-" + tries);
        } catch (ToolFailure e) {
            daemons.forEach(Daemon::kill);
            daemons.clear();
            if (tries == 1 || sandbox.isClosed()) {
                throw e;
            }
            return startApiServer(admission, tries - 1);
        }
    }

    private Access awaitApiServer(Set<Admission> admission, String folder) {
        String etcd = startEtcd(folder);
        int port = Daemon.freePort();
        String token = UUID.randomUUID().toString();
        Folders.delete(certificates());
        Path certificates = certificates();
        Path key = sandbox.write(folder + "/service-accounts.key", privateKey());
        serve(
                Tool.API_SERVER,
                "--etcd-servers=" + etcd,
                "--secure-port=" + port,
                "--cert-dir=" + certificates,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=127.10.0.0/16",
                "--token-auth-file=" + sandbox.write(folder + "/tokens.csv", token + ",admin,admin,system:masters\n"),
                "--authorization-mode=RBAC",
                "--allow-privileged=true",
                "--enable-priority-and-fairness=false",
                "--service-account-issuer=https://127.0.0.1",
                "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key,
                "--enable-admission-plugins="
                        + (admission.contains(Admission.EXTENDED_RESOURCE_TOLERATION)
                                ? "ExtendedResourceToleration"
                                : ""),
                "--disable-admission-plugins=TaintNodesByCondition"
                        + (admission.contains(Admission.WEBHOOKS)
                                ? ""
                                : ",MutatingAdmissionWebhook,ValidatingAdmissionWebhook"));
        // The key is written after the certificate.
        await(() -> Files.exists(certificates.resolve("apiserver.key")));
        byte[] authority = TextFiles.read(certificates.resolve("apiserver.crt"), TextFiles.MEBIBYTE)
                .getBytes(StandardCharsets.UTF_8);
        var started =
                new Access("https://127.0.0.1:" + port, Base64.getEncoder().encodeToString(authority), token);
        try (var probe = new Api(started)) {
            await(probe::isReady);
        }
        return started;
    }

    private String startEtcd(String folder) {
        String clients = "http://127.0.0.1:" + Daemon.freePort();
        String peers = "http://127.0.0.1:" + Daemon.freePort();
        serve(
                Tool.ETCD,
                "--data-dir=" + sandbox.folder(folder).resolve("etcd"),
                "--listen-client-urls=" + clients,
                "--advertise-client-urls=" + clients,
                "--listen-peer-urls=" + peers,
                "--initial-advertise-peer-urls=" + peers,
                "--initial-cluster=default=" + peers);
        return clients;
    }

    public ControlPlane withScheduler() {
        return withScheduler(QUERIES_A_SECOND);
    }

    /** @param queriesASecond its limit on calls to the API server, and so on bindings; kube-scheduler's default is 50 */
    public ControlPlane withScheduler(int queriesASecond) {
        // The default back-off of ten seconds would pass for a pod that is stuck.
        Path config = sandbox.write(
                "scheduler.yaml",
                YamlWriter.write(obj(
                        "apiVersion",
                        "kubescheduler.config.k8s.io/v1",
                        "kind",
                        "KubeSchedulerConfiguration",
                        "clientConnection",
                        obj("kubeconfig", kubeconfig().toString(), "qps", queriesASecond, "burst", 2 * queriesASecond),
                        "leaderElection",
                        obj("leaderElect", false),
                        "podMaxBackoffSeconds",
                        1)));
        serve(Tool.SCHEDULER, "--config=" + config, "--secure-port=0");
        return this;
    }

    public ControlPlane withControllers() {
        serve(
                Tool.CONTROLLER_MANAGER,
                "--kubeconfig=" + kubeconfig(),
                "--controllers=" + CONTROLLERS,
                "--leader-elect=false",
                "--secure-port=0",
                "--kube-api-qps=" + QUERIES_A_SECOND,
                "--kube-api-burst=" + QUERIES_A_SECOND,
                "--pvclaimbinder-sync-period=1s",
                "--flex-volume-plugin-dir=" + sandbox.folder("volume-plugins"));
        return this;
    }

    private void serve(Tool tool, String... arguments) {
        daemons.add(sandbox.serve(
                tool.program(),
                Exec.of(tools.apply(tool), arguments)
                        .in(sandbox.folder(""))
                        .withOnly(Map.of(
                                "HOME",
                                sandbox.folder("home").toString(),
                                "TMPDIR",
                                sandbox.folder("tmp").toString(),
                                "ETCD_UNSAFE_NO_FSYNC",
                                "true"))));
    }

    private void await(BooleanSupplier condition) {
        boolean held = Waits.until(START_LIMIT, () -> {
            checkAlive();
            return condition.getAsBoolean();
        });
        if (!held) {
            throw new ToolFailure("kube-apiserver was not ready within " + START_LIMIT.toSeconds() + " s");
        }
    }

    private static String privateKey() {
        try {
            var generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            String body = Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(generator.generateKeyPair().getPrivate().getEncoded());
            return "-----BEGIN PRIVATE KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has RSA", e);
        }
    }

    public void checkAlive() {
        daemons.forEach(Daemon::checkAlive);
    }

    public synchronized Path kubeconfig() {
        Path file = sandbox.folder("").resolve("kubeconfig");
        return Files.exists(file) ? file : sandbox.write("kubeconfig", access.kubeconfig("rehearsal"));
    }

    /** The folder of the API server's self-signed certificate and its key. */
    public Path certificates() {
        return sandbox.folder("certificates");
    }

    public Access access() {
        return access;
    }

    public Api api() {
        return api;
    }
}
