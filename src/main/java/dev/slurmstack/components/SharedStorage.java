package dev.slurmstack.components;

import com.pulumi.aws.efs.FileSystem;
import com.pulumi.aws.efs.FileSystemArgs;
import com.pulumi.aws.efs.MountTarget;
import com.pulumi.aws.efs.MountTargetArgs;
import com.pulumi.aws.fsx.LustreFileSystem;
import com.pulumi.aws.fsx.LustreFileSystemArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.plan.FileSystemPlan;
import dev.slurmstack.spec.StorageSpec;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A file system that login and workers share, and its claim. Make it depend on the namespace and the add-ons. */
public final class SharedStorage extends Component {
    private static final Firewalls.Ports NFS = new Firewalls.Ports(2049, 2049);
    private static final List<Firewalls.Ports> LUSTRE =
            List.of(new Firewalls.Ports(988, 988), new Firewalls.Ports(1018, 1023));

    public SharedStorage(String name, EksCluster cluster, FileSystemPlan plan, ComponentResourceOptions options) {
        super("SharedStorage", name, options);
        plan.spec()
                .fsxLustre()
                .ifPresentOrElse(spec -> lustre(name, cluster, plan, spec), () -> efs(name, cluster, plan));
        finish();
    }

    private void lustre(String name, EksCluster cluster, FileSystemPlan plan, StorageSpec.Lustre spec) {
        var fileSystem = new LustreFileSystem(
                name,
                LustreFileSystemArgs.builder()
                        .deploymentType("PERSISTENT_2")
                        .fileSystemTypeVersion(Pins.LUSTRE)
                        .storageCapacity(spec.size().gibibytes())
                        .perUnitStorageThroughput(spec.throughput())
                        .subnetIds(cluster.subnets().get(plan.zone()))
                        .securityGroupIds(Firewalls.openBothWays(this, childName("lustre"), cluster, LUSTRE)
                                .applyValue(List::of))
                        .tags(Map.of("Name", name))
                        .build(),
                child(cluster.plan().protect()).provider(cluster.aws()).build());
        new Installer(this, cluster)
                .withLate(FileSystemPlan.ID, fileSystem.id())
                .withLate(FileSystemPlan.DNS_NAME, fileSystem.dnsName())
                .withLate(FileSystemPlan.MOUNT_NAME, fileSystem.mountName())
                .install(plan.claim());
    }

    private void efs(String name, EksCluster cluster, FileSystemPlan plan) {
        var fileSystem = new FileSystem(
                name,
                FileSystemArgs.builder()
                        .encrypted(true)
                        .throughputMode(plan.spec()
                                .efs()
                                .orElseThrow()
                                .throughput()
                                .name()
                                .toLowerCase(Locale.ROOT))
                        .tags(Map.of("Name", name))
                        .build(),
                child(cluster.plan().protect()).provider(cluster.aws()).build());
        Output<List<String>> groups =
                Firewalls.openToNodes(this, name, cluster, NFS).applyValue(List::of);
        Resource[] targets = cluster.plan().network().zones().stream()
                .map(zone -> new MountTarget(
                        childName(zone),
                        MountTargetArgs.builder()
                                .fileSystemId(fileSystem.id())
                                .subnetId(cluster.subnets().get(zone))
                                .securityGroups(groups)
                                .build(),
                        // EFS takes one in each zone.
                        child().provider(cluster.aws())
                                .deleteBeforeReplace(true)
                                .build()))
                .toArray(Resource[]::new);
        new Installer(this, cluster)
                .withLate(FileSystemPlan.ID, fileSystem.id())
                .install(plan.claim(), targets);
    }
}
