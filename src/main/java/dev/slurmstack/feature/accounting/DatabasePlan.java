package dev.slurmstack.feature.accounting;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.aws.rds.InstanceArgs;
import com.pulumi.aws.rds.ParameterGroupArgs;
import com.pulumi.aws.rds.SubnetGroupArgs;
import com.pulumi.aws.rds.inputs.ParameterGroupParameterArgs;
import com.pulumi.core.Output;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Firewalls;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.NetworkPlan;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.SecretUse;
import dev.slurmstack.plan.Site;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSourceBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** slurmdbd's database: its password, and the server where it is ours. */
record DatabasePlan(Site site, AccountingSpec spec) {
    static final String SERVER = "slurm-mariadb";

    /** Gives RDS a name that is known in a preview, so that the Slurm release's values are too. */
    private static final String RDS_SERVICE = "slurm-rds";

    private static final String RDS_ADDRESS = "database address";
    private static final Map<String, String> LABELS = Map.of(Labels.APP, SERVER);
    private static final Resources REQUESTS = Resources.of(250, 1024);
    private static final long MYSQL_UID = 999;
    private static final int PASSWORD_BYTES = 20;
    static final int BACKUP_DAYS = 7;

    private boolean runsInCluster() {
        return spec.database() == AccountingSpec.Database.MARIADB;
    }

    private Optional<Dumps> dumps() {
        return Dumps.of(site.spec(), spec).map(backup -> new Dumps(site, backup));
    }

    Resources requests() {
        return runsInCluster() ? REQUESTS.plus(dumps().isPresent() ? Dumps.REQUESTS : Resources.NONE) : Resources.NONE;
    }

    SecretUse password() {
        return spec.password()
                .map(given -> SecretUse.of(given, Optional.empty(), Names.DATABASE_SECRET, Names.DATABASE_KEY))
                .orElse(new SecretUse(Names.DATABASE_SECRET, Names.DATABASE_KEY));
    }

    /** A client that verifies the server also checks its name, and the certificate does not have our alias. */
    private String ourHost() {
        if (runsInCluster()) {
            return SERVER;
        }
        return spec.caBundle().isPresent() ? Exports.later(RDS_ADDRESS) : RDS_SERVICE;
    }

    ObjectNode storageConfig() {
        return obj(
                "host", spec.host().orElseGet(this::ourHost),
                "port", spec.port(),
                "database", spec.databaseName(),
                "username", spec.user(),
                "passwordKeyRef", password());
    }

    void declare(Scope scope) {
        if (spec.password().isPresent()) {
            password().declareGiven(scope, "password", site.namespace());
            return;
        }
        Scope guarded = scope.protectedIf(site.spec().protect());
        String kept = password().declareKept(guarded, "password", site.namespace(), PASSWORD_BYTES, true);
        if (runsInCluster()) {
            guarded.object("data", site.claim(SERVER, spec.size().text(), "ReadWriteOnce"));
            dumps().ifPresent(dumps -> dumps.declareVolume(scope, spec.size()));
            declareMariaDb(scope.then());
        } else {
            declareRds(
                    scope,
                    scope.secret(
                            "database password",
                            List.of(kept),
                            known -> Unknown.in(known.get(0))
                                    ? known.get(0)
                                    : new String(Base64.getDecoder().decode(known.get(0)), StandardCharsets.UTF_8)));
        }
    }

    private List<ParameterGroupParameterArgs> rdsParameters() {
        // slurmdbd refuses to start when this is far below what it recommends.
        Map<String, String> parameters = new TreeMap<>(Map.of("innodb_lock_wait_timeout", "900"));
        // Only when asked for: it takes effect at once, and would lock out a slurmdbd that still sends clear text.
        spec.caBundle().ifPresent(bundle -> parameters.put("require_secure_transport", "1"));
        return parameters.entrySet().stream()
                .map(parameter -> ParameterGroupParameterArgs.builder()
                        .name(parameter.getKey())
                        .value(parameter.getValue())
                        .build())
                .toList();
    }

    private void declareRds(Scope scope, String password) {
        List<String> zones = site.spec().eks().orElseThrow().zones();
        Declared subnets = scope.resource(
                "",
                SubnetGroupArgs.builder()
                        .subnetIds(NetworkPlan.subnetIds(scope, zones))
                        .build());
        Declared parameters = scope.resource(
                "",
                ParameterGroupArgs.builder()
                        .family("mariadb" + Pins.RDS_MARIADB)
                        .parameters(rdsParameters())
                        .build());
        boolean snapshot = site.spec().protect() || spec.backup().isPresent();
        // A protected stack must drop `protect` before it is destroyed, and that must not drop the snapshot.
        Scope keeping = snapshot
                ? scope
                : scope.with(new Declared.Ignore("skipFinalSnapshot"))
                        .with(new Declared.Ignore("finalSnapshotIdentifier"));
        Declared server = keeping.protectedIf(site.spec().protect())
                .resource(
                        "",
                        InstanceArgs.builder()
                                .engine("mariadb")
                                .engineVersion(Pins.RDS_MARIADB)
                                .instanceClass(spec.instanceClass())
                                .allocatedStorage(spec.size().gibibytes())
                                .storageType("gp3")
                                .storageEncrypted(true)
                                .publiclyAccessible(false)
                                .dbName(spec.databaseName())
                                .username(spec.user())
                                .password(password)
                                .dbSubnetGroupName(subnets.output("name"))
                                .parameterGroupName(parameters.output("name"))
                                .vpcSecurityGroupIds(new Firewalls(site, scope, "")
                                        .openToNodes(new Firewalls.Ports(spec.port(), spec.port())))
                                .backupRetentionPeriod(spec.backup()
                                        .map(AccountingSpec.Backup::keepDays)
                                        .orElse(BACKUP_DAYS))
                                .copyTagsToSnapshot(true)
                                .applyImmediately(true)
                                .deletionProtection(site.spec().protect())
                                .skipFinalSnapshot(!snapshot)
                                // The group's name has a random end, so a later stack's snapshot has another.
                                .finalSnapshotIdentifier(snapshot ? Output.of(subnets.output("name") + "-final") : null)
                                .build());
        scope.export(RDS_ADDRESS, server.output("address", "the database's address"));
        scope.object(
                "address",
                KubeObject.of(
                        site.namespace(),
                        RDS_SERVICE,
                        new ServiceBuilder()
                                .withNewSpec()
                                .withType("ExternalName")
                                .withExternalName(scope.imported(RDS_ADDRESS))
                                .endSpec()
                                .build()));
    }

    /** At once: the provider waits for a Service to have a pod, and for a StatefulSet to have a Service. */
    private void declareMariaDb(Scope scope) {
        var service = new ServiceBuilder().withNewSpec().withSelector(LABELS);
        service.addNewPort()
                .withName("mysql")
                .withPort(spec.port())
                .withNewTargetPort("mysql")
                .endPort();
        scope.object(
                "service",
                KubeObject.of(site.namespace(), SERVER, service.endSpec().build()));
        var pod = new PodSpecBuilder()
                .withAutomountServiceAccountToken(false)
                .withPriorityClassName(Names.SERVICE_PRIORITY)
                .withContainers(container().build());
        pod.withNewSecurityContext()
                .withRunAsNonRoot(true)
                .withRunAsUser(MYSQL_UID)
                .withRunAsGroup(MYSQL_UID)
                .withFsGroup(MYSQL_UID)
                .endSecurityContext();
        pod.addNewVolume()
                .withName("data")
                .withNewPersistentVolumeClaim(SERVER, null)
                .endVolume();
        dumps().ifPresent(dumps -> dumps.addTo(pod));
        var server =
                new StatefulSetBuilder().withNewSpec().withServiceName(SERVER).withReplicas(1);
        server.withNewSelector().withMatchLabels(LABELS).endSelector();
        server.withNewTemplate()
                .withNewMetadata()
                .withLabels(LABELS)
                .endMetadata()
                .withSpec(pod.build())
                .endTemplate();
        scope.object(
                "server",
                KubeObject.of(site.namespace(), SERVER, server.endSpec().build())
                        .placed(site.placementOf(spec.pod())));
    }

    private ContainerBuilder container() {
        ContainerBuilder container = new ContainerBuilder()
                .withName("mariadb")
                .withImage(Pins.MARIADB)
                // slurmdbd refuses to start when these are far below what it recommends.
                .withArgs(
                        "--innodb-buffer-pool-size=512M",
                        "--innodb-lock-wait-timeout=900",
                        "--innodb-log-file-size=128M",
                        // It is on from MariaDB 11.6, and the write conflict that it reports is fatal to slurmdbd.
                        "--innodb-snapshot-isolation=OFF")
                .withEnv(Scripts.environment(Map.of(
                        "MARIADB_DATABASE",
                        spec.databaseName(),
                        "MARIADB_USER",
                        spec.user(),
                        "MARIADB_ROOT_HOST",
                        "localhost",
                        "MARIADB_AUTO_UPGRADE",
                        "1")))
                .withResources(REQUESTS.asRequests())
                .withVolumeMounts(Extras.at("data", "/var/lib/mysql").build());
        container.addNewPort().withName("mysql").withContainerPort(spec.port()).endPort();
        var probe = container.withNewReadinessProbe().withTimeoutSeconds(5);
        probe.withNewExec()
                .withCommand("healthcheck.sh", "--connect", "--innodb_initialized")
                .endExec()
                .endReadinessProbe();
        // Not a random root password, which the image prints in its log.
        var source = new EnvVarSourceBuilder()
                .withNewSecretKeyRef(password().key(), password().name(), null);
        Stream.of("MARIADB_PASSWORD", "MARIADB_ROOT_PASSWORD")
                .forEach(name -> container.addToEnv(new EnvVar(name, null, source.build())));
        return container;
    }
}
