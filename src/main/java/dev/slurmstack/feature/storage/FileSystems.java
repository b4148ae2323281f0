package dev.slurmstack.feature.storage;

import com.pulumi.aws.efs.FileSystemArgs;
import com.pulumi.aws.efs.MountTargetArgs;
import com.pulumi.aws.fsx.DataRepositoryAssociationArgs;
import com.pulumi.aws.fsx.LustreFileSystemArgs;
import com.pulumi.aws.fsx.inputs.DataRepositoryAssociationS3Args;
import com.pulumi.aws.fsx.inputs.DataRepositoryAssociationS3AutoExportPolicyArgs;
import com.pulumi.aws.fsx.inputs.DataRepositoryAssociationS3AutoImportPolicyArgs;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Firewalls;
import dev.slurmstack.plan.NetworkPlan;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.EksSpec;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A shared file system in AWS, or the way to one that exists. */
record FileSystems(Site site, String name, StorageSpec spec) {
    private static final Firewalls.Ports NFS = new Firewalls.Ports(2049, 2049);
    private static final List<Firewalls.Ports> LUSTRE =
            List.of(new Firewalls.Ports(988, 988), new Firewalls.Ports(1018, 1023));
    private static final String ID = "the file system's id";

    private static final Duration LINKING = Duration.ofHours(1);

    /** Two, because a file system that stands alone is there before the namespace of its claim. */
    Stream<Bundle> bundles() {
        return Stream.of(
                new Bundle("SharedStorage", "storage-" + name, "storage." + name, Bundle.Phase.SERVICES, this::declare),
                new Bundle(
                        "SharedStorage",
                        "storage-" + name,
                        "storage." + name + ".mountPath",
                        Bundle.Phase.SERVICES,
                        scope -> {
                            if (spec.isOurs() && spec.efs().isPresent()) {
                                mountTargets(scope);
                            }
                            new Volumes(site, name, spec).declare(scope);
                        }));
    }

    /** Opens the groups of file systems that exist. Several may share one, and AWS refuses a rule twice. */
    static Stream<Bundle> rules(Site site, Collection<StorageSpec> all) {
        List<String> ofEfs = all.stream()
                .flatMap(one -> one.efs().flatMap(StorageSpec.Efs::securityGroup).stream())
                .distinct()
                .toList();
        List<String> ofLustre = all.stream()
                .flatMap(one -> one.fsxLustre().flatMap(StorageSpec.Lustre::securityGroup).stream())
                .distinct()
                .toList();
        return ofEfs.isEmpty() && ofLustre.isEmpty()
                ? Stream.empty()
                : Stream.of(new Bundle("StorageRules", "rules", "storage", Bundle.Phase.SERVICES, scope -> {
                    BiFunction<String, String, Firewalls> named = (way, group) ->
                            new Firewalls(site, scope, way + "-" + Late.replace(group, argument -> argument));
                    ofEfs.forEach(group -> named.apply("to", group).admitNodes(group, List.of(NFS)));
                    ofLustre.forEach(group -> {
                        named.apply("to", group).admitNodes(group, LUSTRE);
                        named.apply("from", group).admitToNodes(group, LUSTRE);
                    });
                }));
    }

    private EksSpec eks() {
        return site.spec().eks().orElseThrow();
    }

    private void declare(Scope scope) {
        if (spec.isOurs()) {
            Scope guarded = scope.protectedIf(site.spec().protect());
            Declared made = spec.fsxLustre()
                    .map(lustre -> lustre(scope, guarded, lustre))
                    .orElseGet(() -> efs(scope, guarded));
            spec.backup().ifPresent(backup -> Backups.declare(scope, eks(), made, backup));
            return;
        }
        scope.export(
                Exports.FILE_SYSTEM + name,
                spec.id().orElseGet(() -> spec.s3().orElseThrow().place().bucket()));
        spec.fsxLustre().ifPresent(lustre -> {
            String domain = eks().region().startsWith("cn-") ? ".amazonaws.com.cn" : ".amazonaws.com";
            scope.export(Volumes.DNS_NAME + name, lustre.id().orElseThrow() + ".fsx." + eks().region() + domain);
            scope.export(Volumes.MOUNT_NAME + name, lustre.mountName().orElseThrow());
        });
    }

    private Declared lustre(Scope scope, Scope guarded, StorageSpec.Lustre lustre) {
        var args = LustreFileSystemArgs.builder()
                .deploymentType("PERSISTENT_2")
                .fileSystemTypeVersion(Pins.LUSTRE)
                .storageCapacity(lustre.size().orElseThrow().gibibytes())
                .perUnitStorageThroughput(lustre.throughput())
                .subnetIds(scope.imported(
                        Exports.SUBNET + lustre.zone().orElse(eks().zones().get(0))))
                .securityGroupIds(new Firewalls(site, scope, "lustre").openBothWays(LUSTRE))
                .tags(Map.of("Name", scope.name("")));
        // A protected stack must drop `protect` before it is destroyed, and that must not drop the final backup.
        Declared made = spec.leavesACopy(site.spec().protect())
                ? guarded.resource("", args.skipFinalBackup(false).build())
                : (lustre.s3().isPresent() ? guarded : guarded.with(new Declared.Ignore("skipFinalBackup")))
                        .resource("", args.build());
        lustre.s3().ifPresent(bucket -> link(scope, made, bucket));
        scope.export(Exports.FILE_SYSTEM + name, made.output("id", ID));
        scope.export(Volumes.DNS_NAME + name, made.output("dnsName", "the file system's DNS name"));
        scope.export(Volumes.MOUNT_NAME + name, made.output("mountName", "the file system's mount name"));
        return made;
    }

    /** FSx takes one link for each path, so the old one goes first. */
    private static void link(Scope scope, Declared made, StorageSpec.Bucket bucket) {
        List<String> events = List.of("NEW", "CHANGED", "DELETED");
        var flow = DataRepositoryAssociationS3Args.builder()
                .autoImportPolicy(DataRepositoryAssociationS3AutoImportPolicyArgs.builder()
                        .events(events)
                        .build());
        if (!bucket.readOnly()) {
            flow.autoExportPolicy(DataRepositoryAssociationS3AutoExportPolicyArgs.builder()
                    .events(events)
                    .build());
        }
        scope.with(new Declared.Timeout(LINKING))
                .with(new Declared.Replace(List.of(), true))
                .resource(
                        "s3",
                        DataRepositoryAssociationArgs.builder()
                                .fileSystemId(made.id())
                                .fileSystemPath("/")
                                .dataRepositoryPath(bucket.place().toString())
                                .batchImportMetaDataOnCreate(true)
                                .s3(flow.build())
                                .build());
    }

    /** EFS has no final backup, so the last copy is the file system itself. */
    private Declared efs(Scope scope, Scope guarded) {
        Declared made = (spec.leavesACopy(site.spec().protect()) ? guarded.with(Declared.Guard.RETAIN) : guarded)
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
        return made;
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
}
