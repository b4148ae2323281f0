package dev.slurmstack.components;

import com.pulumi.aws.efs.FileSystem;
import com.pulumi.aws.efs.FileSystemArgs;
import com.pulumi.aws.efs.MountTarget;
import com.pulumi.aws.efs.MountTargetArgs;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.Resource;
import dev.slurmstack.plan.FileSystemPlan;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A file system that login and workers share, and its claim. Make it depend on the namespace and the add-ons. */
public final class SharedStorage extends Component {
    private static final Firewalls.Ports NFS = new Firewalls.Ports(2049, 2049);

    public SharedStorage(String name, EksCluster cluster, FileSystemPlan plan, ComponentResourceOptions options) {
        super("SharedStorage", name, options);
        efs(name, cluster, plan);
        finish();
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
                child().provider(cluster.aws()).build());
        Output<List<String>> groups =
                Firewalls.openToNodes(this, name, cluster, NFS).applyValue(List::of);
        Resource[] targets = cluster.subnets().entrySet().stream()
                .map(subnet -> new MountTarget(
                        childName(subnet.getKey()),
                        MountTargetArgs.builder()
                                .fileSystemId(fileSystem.id())
                                .subnetId(subnet.getValue())
                                .securityGroups(groups)
                                .build(),
                        child().provider(cluster.aws()).build()))
                .toArray(Resource[]::new);
        new Installer(this, cluster, Map.of(FileSystemPlan.ID, fileSystem.id())).install(plan.claim(), targets);
    }
}
