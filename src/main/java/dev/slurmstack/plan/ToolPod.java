package dev.slurmstack.plan;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A pod of our own, with no privilege, that has the name of its service account. It runs the stock login image, which
 * has bash, Python, kubectl and Slurm's commands, and which the service nodes pull anyway.
 */
public record ToolPod(String name, long uid, Map<String, String> environment, Resources requests) {
    public static final int NOBODY = 65534;

    /** @param own the container's name, its command and whatever else is particular to it */
    public PodTemplateSpecBuilder template(ContainerBuilder own, VolumeBuilder... volumes) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("HOME", "/tmp");
        own.withImage(Pins.slurmImage("login"))
                .withEnv(Scripts.environment(variables))
                .withResources(requests.asRequests())
                .addToVolumeMounts(0, Extras.at("tmp", "/tmp").build())
                .withNewSecurityContext()
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .endSecurityContext();
        return new PodTemplateSpecBuilder()
                .withNewMetadata()
                .addToLabels(Labels.APP, name)
                .endMetadata()
                .withNewSpec()
                .withServiceAccountName(name)
                .withNewSecurityContext()
                .withRunAsNonRoot(true)
                .withRunAsUser(uid)
                .withRunAsGroup(uid)
                .withNewSeccompProfile(null, "RuntimeDefault")
                .endSecurityContext()
                .withContainers(own.build())
                .withVolumes(Stream.concat(Stream.of(Extras.emptyDir().withName("tmp")), Stream.of(volumes))
                        .map(VolumeBuilder::build)
                        .toList())
                .endSpec();
    }

    /** A Deployment that never has two of it at once. */
    public KubeObject alone(Site site, PodTemplateSpecBuilder template) {
        return KubeObject.of(
                        site.namespace(),
                        name,
                        new DeploymentBuilder()
                                .withNewSpec()
                                .withReplicas(1)
                                .withNewStrategy()
                                .withType("Recreate")
                                .endStrategy()
                                .withNewSelector()
                                .addToMatchLabels(Labels.APP, name)
                                .endSelector()
                                .withTemplate(template.build())
                                .endSpec()
                                .build())
                .placed(site.placement());
    }

    /** A Job that is not retried. The annotation makes the next `up` run one that failed again. */
    KubeObject once(Site site, PodTemplateSpecBuilder template) {
        template.editSpec()
                .withRestartPolicy("Never")
                .editFirstContainer()
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .endContainer()
                .endSpec();
        JobBuilder job = new JobBuilder()
                .withNewMetadata()
                .addToAnnotations("pulumi.com/replaceUnready", "true")
                .endMetadata();
        job.withNewSpec().withBackoffLimit(0).withTemplate(template.build()).endSpec();
        return KubeObject.of(site.namespace(), name, job.build()).placed(site.placement());
    }
}
