package dev.slurmstack.rehearsal.cluster;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.YamlWriter;

/** How to reach the local API server. */
public record Access(String server, String certificateAuthority, String token) {
    public String kubeconfig(String context) {
        return YamlWriter.write(obj(
                "apiVersion",
                "v1",
                "kind",
                "Config",
                "clusters",
                arr(obj(
                        "name",
                        "local",
                        "cluster",
                        obj("server", server, "certificate-authority-data", certificateAuthority))),
                "users",
                arr(obj("name", "local", "user", obj("token", token))),
                "contexts",
                arr(obj("name", context, "context", obj("cluster", "local", "user", "local"))),
                "current-context",
                context));
    }

    public Access as(String otherToken) {
        return new Access(server, certificateAuthority, otherToken);
    }
}
