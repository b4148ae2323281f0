package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.spec.AccountingSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** slurmdbd's database: its password, and the server where it is ours. */
record AccountingPlan(Site site, AccountingSpec spec) {
    private static final String SERVER = "slurm-mariadb";
    private static final int MYSQL_UID = 999;

    static Optional<AccountingPlan> of(Site site) {
        return site.spec().accounting().map(spec -> new AccountingPlan(site, spec));
    }

    boolean runsInCluster() {
        return spec.database() == AccountingSpec.Database.MARIADB;
    }

    /** The user's, for a database that exists. */
    Optional<SecretUse> givenPassword() {
        return spec.password()
                .map(given -> SecretUse.of(given, Optional.empty(), Names.DATABASE_SECRET, Names.DATABASE_KEY));
    }

    private ObjectNode passwordRef() {
        return givenPassword()
                .map(SecretUse::toJson)
                .orElse(obj("name", Names.DATABASE_SECRET, "key", Names.DATABASE_KEY));
    }

    ObjectNode values() {
        return obj(
                "enabled",
                true,
                "storageConfig",
                obj(
                        "host",
                        spec.host().orElse(runsInCluster() ? SERVER : RdsPlan.SERVICE),
                        "port",
                        spec.port(),
                        "database",
                        spec.databaseName(),
                        "username",
                        spec.user(),
                        "passwordKeyRef",
                        passwordRef()));
    }

    Bundle bundle() {
        if (givenPassword().isPresent()) {
            return Bundle.EMPTY.then(givenPassword().get().part("password", site.namespace()).stream()
                    .toList());
        }
        var password = new Part.KeptSecret(
                "password", site.namespace(), Names.DATABASE_SECRET, Names.DATABASE_KEY, Part.Content.PASSWORD);
        Bundle guarded = Bundle.EMPTY.guarding(site.spec().protect(), "password", "data");
        if (!runsInCluster()) {
            return guarded.then(password);
        }
        Map<String, String> labels = Map.of(Labels.APP, SERVER);
        return guarded.then(
                        password,
                        new Part.Manifest("data", site.claim(SERVER, spec.size().text())))
                // In one stage: the provider waits for a Service to have a pod, and for a StatefulSet to have a
                // Service.
                .then(
                        new Part.Manifest(
                                "service",
                                KubeObject.of(
                                        "v1",
                                        "Service",
                                        site.namespace(),
                                        SERVER,
                                        obj(
                                                "spec",
                                                obj(
                                                        "selector",
                                                        labels,
                                                        "ports",
                                                        arr(obj(
                                                                "name",
                                                                "mysql",
                                                                "port",
                                                                spec.port(),
                                                                "targetPort",
                                                                "mysql")))))),
                        new Part.Manifest(
                                "server",
                                KubeObject.workload(
                                        "StatefulSet",
                                        site.namespace(),
                                        SERVER,
                                        labels,
                                        obj("serviceName", SERVER, "replicas", 1),
                                        pod())));
    }

    private ObjectNode pod() {
        List<ObjectNode> environment = new ArrayList<>(Scripts.environment(Map.of(
                "MARIADB_DATABASE",
                spec.databaseName(),
                "MARIADB_USER",
                spec.user(),
                "MARIADB_ROOT_HOST",
                "localhost",
                "MARIADB_AUTO_UPGRADE",
                "1")));
        // Not a random root password, which the image prints in its log.
        Stream.of("MARIADB_PASSWORD", "MARIADB_ROOT_PASSWORD")
                .forEach(name -> environment.add(obj("name", name, "valueFrom", obj("secretKeyRef", passwordRef()))));
        ObjectNode container = obj(
                "name", "mariadb",
                "image", Pins.MARIADB,
                // slurmdbd refuses to start when these are far below what it recommends.
                "args",
                        arr(
                                "--innodb-buffer-pool-size=512M",
                                "--innodb-lock-wait-timeout=900",
                                "--innodb-log-file-size=128M"),
                "env", environment,
                "ports", arr(obj("name", "mysql", "containerPort", spec.port())),
                "resources", Requests.DATABASE.asRequests(),
                "readinessProbe",
                        obj(
                                "exec",
                                obj("command", arr("healthcheck.sh", "--connect", "--innodb_initialized")),
                                "timeoutSeconds",
                                5),
                "volumeMounts", arr(obj("name", "data", "mountPath", "/var/lib/mysql")));
        return Json.merge(
                site.placementOf(spec.pod()).toJson(),
                obj(
                        "automountServiceAccountToken", false,
                        "securityContext",
                                obj(
                                        "runAsNonRoot",
                                        true,
                                        "runAsUser",
                                        MYSQL_UID,
                                        "runAsGroup",
                                        MYSQL_UID,
                                        "fsGroup",
                                        MYSQL_UID),
                        "containers", arr(container),
                        "volumes", arr(obj("name", "data", "persistentVolumeClaim", obj("claimName", SERVER)))));
    }
}
