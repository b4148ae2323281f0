package dev.slurmstack.feature.storage;

import com.pulumi.aws.efs.FileSystemArgs;
import com.pulumi.aws.efs.MountTargetArgs;
import com.pulumi.aws.fsx.LustreFileSystemArgs;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Firewalls;
import dev.slurmstack.plan.NetworkPlan;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.EksSpec;
import io.fabric8.kubernetes.api.model.PersistentVolumeBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A shared file system, and the claim through which pods mount it. */
record FileSystems(Site site, String name, StorageSpec spec) {
    private static final Firewalls.Ports NFS = new Firewalls.Ports(2049, 2049);
    private static final List<Firewalls.Ports> LUSTRE =
            List.of(new Firewalls.Ports(988, 988), new Firewalls.Ports(1018, 1023));
    private static final String ID = "the file system's id";

    /** Two, because a file system that stands alone is there before the namespace of its claim. */
    Stream<Bundle> bundles() {
        return Stream.of(
                new Bundle(
                        "SharedStorage",
                        "storage-" + name,
                        "storage." + name,
                        Bundle.Phase.SERVICES,
                        scope -> spec.fsxLustre().ifPresentOrElse(lustre -> lustre(scope, lustre), () -> efs(scope))),
                new Bundle(
                        "SharedStorage",
                        "storage-" + name,
                        "storage." + name + ".mountPath",
                        Bundle.Phase.SERVICES,
                        this::claim));
    }

    private EksSpec eks() {
        return site.spec().eks().orElseThrow();
    }

    private void lustre(Scope scope, StorageSpec.Lustre lustre) {
        Declared made = scope.protectedIf(site.spec().protect())
                .resource(
                        "",
                        LustreFileSystemArgs.builder()
                                .deploymentType("PERSISTENT_2")
                                .fileSystemTypeVersion(Pins.LUSTRE)
                                .storageCapacity(lustre.size().gibibytes())
                                .perUnitStorageThroughput(lustre.throughput())
                                .subnetIds(scope.imported(Exports.SUBNET
                                        + lustre.zone().orElse(eks().zones().get(0))))
                                .securityGroupIds(new Firewalls(site, scope, "lustre").openBothWays(LUSTRE))
                                .tags(Map.of("Name", scope.name("")))
                                .build());
        scope.export(Exports.FILE_SYSTEM + name, made.output("id", ID));
        scope.export("DNS name " + name, made.output("dnsName", "the file system's DNS name"));
        scope.export("mount name " + name, made.output("mountName", "the file system's mount name"));
    }

    private void efs(Scope scope) {
        Declared made = scope.protectedIf(site.spec().protect())
                .resource(
                        "",
                        FileSystemArgs.builder()
                                .encrypted(true)
                                .throughputMode(spec.efs()
                                        .orElseThrow()
                                        .throughput()
                                        .name()
                                        .toLowerCase(Locale.ROOT))
                                .tags(Map.of("Name", scope.name("")))
                                .build());
        scope.export(Exports.FILE_SYSTEM + name, made.output("id", ID));
        scope.export("security group of " + name, new Firewalls(site, scope, "").openToNodes(NFS));
        mountTargets(scope);
    }

    /** EFS takes one in each zone. A file system that stands alone knows no pool, so its claim adds those that lack. */
    private void mountTargets(Scope scope) {
        for (String zone : new NetworkPlan(site, eks()).zones()) {
            scope.all()
                    .exports()
                    .computeIfAbsent(
                            "mount target of " + name + " in " + zone,
                            missing -> scope.with(new Declared.Replace(List.of(), true))
                                    .resource(
                                            zone,
                                            MountTargetArgs.builder()
                                                    .fileSystemId(scope.imported(Exports.FILE_SYSTEM + name))
                                                    .subnetId(scope.imported(Exports.SUBNET + zone))
                                                    .securityGroups(scope.imported("security group of " + name))
                                                    .build())
                                    .id());
        }
    }

    private void claim(Scope scope) {
        String volumeName = site.namespace() + "-" + name;
        boolean efs = spec.efs().isPresent();
        if (efs) {
            mountTargets(scope);
        }
        // Kubernetes needs a size, which both drivers ignore. An empty class keeps the default one out.

        var size = Map.of("storage", new io.fabric8.kubernetes.api.model.Quantity("1Pi"));
        scope.then()
                .object(
                        "volume",
                        KubeObject.of(
                                "",
                                volumeName,
                                new PersistentVolumeBuilder()
                                        .withNewSpec()
                                        .withAccessModes("ReadWriteMany")
                                        .withStorageClassName("")
                                        .withCapacity(size)
                                        .withPersistentVolumeReclaimPolicy("Retain")
                                        .withMountOptions(efs ? "tls" : "flock")
                                        .withNewCsi()
                                        .withDriver((efs ? Addon.EFS : Addon.FSX).csiDriver())
                                        .withVolumeHandle(scope.imported(Exports.FILE_SYSTEM + name))
                                        .withVolumeAttributes(
                                                efs
                                                        ? Map.<String, String>of()
                                                        : Map.of(
                                                                "dnsname",
                                                                scope.imported("DNS name " + name),
                                                                "mountname",
                                                                scope.imported("mount name " + name)))
                                        .endCsi()
                                        .endSpec()
                                        .build()));
        scope.then()
                .object(
                        "claim",
                        KubeObject.of(
                                site.namespace(),
                                name,
                                new PersistentVolumeClaimBuilder()
                                        .withNewSpec()
                                        .withAccessModes("ReadWriteMany")
                                        .withStorageClassName("")
                                        .withVolumeName(volumeName)
                                        .withNewResources()
                                        .withRequests(size)
                                        .endResources()
                                        .endSpec()
                                        .build()));
    }
}
