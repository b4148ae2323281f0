package dev.slurmstack.feature.monitoring;

import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.PythonCode;
import dev.slurmstack.plan.Rbac;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.ToolPod;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.Map;

/** One pod that copies the logs of Slurm's pods to a volume. It reads them from the API server, so no node needs an agent. */
record LogKeeper(Site site) {
    static final Resources REQUESTS = Resources.of(20, 128);

    private static final String NAME = "slurm-logs";
    private static final String FOLDER = "/logs";

    void declare(Scope scope) {
        new Rbac(scope, site.namespace(), NAME)
                .declared("logs")
                .mayInNamespace("logs", Rbac.rule("", "pods", "list"), Rbac.rule("", "pods/log", "get"));
        scope.object("logs", site.claim(NAME, "20Gi", "ReadWriteOnce"));
        var pod = new ToolPod(
                NAME,
                ToolPod.NOBODY,
                Map.of("NAMESPACE", site.namespace(), "LOG_DIR", FOLDER, "CODE_DIGEST", PythonCode.digest()),
                REQUESTS);
        PodTemplateSpecBuilder template = pod.template(
                PythonCode.container("logs")
                        .addToVolumeMounts(Extras.at("logs", FOLDER).build()),
                PythonCode.volume(),
                new VolumeBuilder().withName("logs").withNewPersistentVolumeClaim(NAME, null));
        scope.then()
                .object(
                        "logs",
                        pod.alone(
                                site,
                                template.editSpec()
                                        .editSecurityContext()
                                        .withFsGroup(pod.uid())
                                        .endSecurityContext()
                                        .endSpec()));
    }
}
