package dev.slurmstack.support;

import dev.slurmstack.data.TextFiles;
import java.nio.file.Path;

/** A chart that a test writes, one object at a time. */
public record SmallChart(Path folder) {
    public static SmallChart at(Path folder) {
        return new SmallChart(folder)
                .file("Chart.yaml", "{apiVersion: v2, name: %s, version: 1.0.0}".formatted(folder.getFileName()));
    }

    public SmallChart file(String path, String text) {
        TextFiles.write(folder.resolve(path), text + "\n");
        return this;
    }

    public SmallChart values(String text) {
        return file("values.yaml", text);
    }

    /** The fields of a pod that take placement from that path of the values, which starts with a dot or is empty. */
    public static String reads(String path) {
        return ("tolerations: {{ (.Values%1$s).tolerations | default list | toJson }},"
                        + " nodeSelector: {{ (.Values%1$s).nodeSelector | default dict | toJson }}")
                .formatted(path);
    }

    public SmallChart pod(String kind, String name, String fields) {
        return pod(kind, name, fields, "10m");
    }

    /** @param kind Deployment, DaemonSet, or Hook for a Job that Helm runs as one */
    public SmallChart pod(String kind, String name, String fields, String cpu) {
        boolean hook = kind.equals("Hook");
        return file("templates/" + name + ".yaml", """
                apiVersion: %1$s/v1
                kind: %2$s
                metadata: {name: %3$s, annotations: { %4$s }}
                spec:
                  %5$s
                  template:
                    metadata: {labels: {app: %3$s}}
                    spec: {restartPolicy: %6$s, containers: [{name: a, image: "example.com/a:1", resources: {requests: {cpu: %7$s}}}], %8$s }
                """.formatted(
                        hook ? "batch" : "apps",
                        hook ? "Job" : kind,
                        name,
                        hook ? "helm.sh/hook: pre-install" : "",
                        hook ? "" : "selector: {matchLabels: {app: " + name + "}}",
                        hook ? "Never" : "Always",
                        cpu,
                        fields));
    }

    public SmallChart role(String verb, String resource) {
        return file("templates/role-" + resource + ".yaml", """
                {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: of-%2$s},
                 rules: [{apiGroups: ["*"], verbs: [%1$s], resources: [%2$s]}]}""".formatted(verb, resource));
    }
}
