package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.declare.Scope;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a bare-metal host needs to join the cluster.
 *
 * @param address where hosts reach the controller
 * @param serviceName the name by which the slurm.conf that they fetch calls it
 */
public record JoinPlan(String address, String serviceName) {
    public static final String ROUTING =
            "Bare-metal workers need two-way routing, without NAT, to the controller, login and worker pods.";

    private static final String HELPER = "/usr/local/sbin/slurmstack-hosts";

    static Optional<JoinPlan> of(Site site) {
        return site.spec()
                .controller()
                .address()
                .filter(address -> !site.spec().externalNodes().isEmpty())
                .map(address -> new JoinPlan(address, Names.CONTROLLER + "." + site.namespace()));
    }

    /** Exports each file as a secret. */
    void export(Scope scope, String key) {
        files("")
                .keySet()
                .forEach(file -> scope.export(
                        Exports.JOIN_FILE + file,
                        scope.secret(
                                Exports.JOIN_FILE + file,
                                List.of(key),
                                known -> files(known.get(0)).get(file))));
    }

    /** The bundle's files by name. The key comes and goes in base64. */
    public Map<String, String> files(String key) {
        return new TreeMap<>(Map.of(
                "slurm.key.base64",
                key,
                "slurmd.service",
                unit(),
                "slurmstack-hosts",
                helper(),
                CgroupConf.LOCAL_FILE,
                CgroupConf.OF_HOSTS,
                "cloud-init.yaml",
                cloudInit(key)));
    }

    private String helper() {
        return Scripts.with(
                Map.of("ADDRESS", address, "SERVICE_NAME", serviceName), Scripts.class, "name-controller.sh");
    }

    private String unit() {
        return """
                # %s
                [Unit]
                Description=Slurm node daemon
                Wants=network-online.target
                After=network-online.target remote-fs.target

                [Service]
                Type=notify
                RuntimeDirectory=slurm
                ExecStartPre=%s
                ExecStart=/usr/sbin/slurmd --systemd --conf-server %s:%d
                ExecReload=/bin/kill -HUP $MAINPID
                KillMode=process
                Delegate=yes
                LimitMEMLOCK=infinity
                LimitNOFILE=131072
                LimitSTACK=infinity
                TasksMax=infinity
                TimeoutStartSec=300
                Restart=on-failure
                RestartSec=10

                [Install]
                WantedBy=multi-user.target
                """.formatted(ROUTING, HELPER, address, Slinky.CONTROLLER_PORT);
    }

    private String cloudInit(String key) {
        return "#cloud-config\n# " + ROUTING + "\n# Install slurmd " + Pins.SLURM_VERSION + " first.\n"
                + YamlWriter.write(obj(
                        "write_files",
                                arr(
                                        obj(
                                                "path",
                                                "/etc/slurm/slurm.key",
                                                "permissions",
                                                "0600",
                                                "encoding",
                                                "b64",
                                                "content",
                                                key),
                                        obj("path", HELPER, "permissions", "0755", "content", helper()),
                                        obj(
                                                "path",
                                                CgroupConf.LOCAL_PATH,
                                                "permissions",
                                                "0644",
                                                "content",
                                                CgroupConf.OF_HOSTS),
                                        obj(
                                                "path",
                                                "/etc/systemd/system/slurmd.service",
                                                "permissions",
                                                "0644",
                                                "content",
                                                unit())),
                        "runcmd",
                                arr(
                                        // slurmd trusts the controller by this uid.
                                        "getent group slurm || groupadd --system --gid " + Slinky.SLURM_UID + " slurm",
                                        "getent passwd slurm || useradd --system --uid " + Slinky.SLURM_UID
                                                + " --gid slurm --shell /usr/sbin/nologin slurm",
                                        "chown slurm:slurm /etc/slurm/slurm.key",
                                        "mkdir -p /var/spool/slurmd /var/log/slurm",
                                        "systemctl daemon-reload",
                                        "systemctl enable --now slurmd")));
    }
}
