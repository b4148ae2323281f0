package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Exports;
import java.util.Map;

/** A file system on EFS or FSx for Lustre. The {@link SlurmCluster} that is given it mounts it on login and workers. */
public final class SharedStorage extends Component {
    private final String fileSystem;

    public SharedStorage(String name, SharedStorageArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public SharedStorage(String name, SharedStorageArgs args, ComponentResourceOptions options) {
        super("SharedStorage", name, obj(), Composition.ofEntry("SharedStorage", name, "storage", args), options);
        fileSystem = Composition.entryName(name, args);
        register("SharedStorage", bundle -> bundle.key().equals("storage." + fileSystem));
    }

    /** @deprecated use {@link SharedStorageArgs}. This one also makes the claim, so make it depend on the namespace and the add-ons. */
    @Deprecated
    public SharedStorage(
            String name,
            EksCluster cluster,
            dev.slurmstack.plan.FileSystemPlan plan,
            ComponentResourceOptions options) {
        super("SharedStorage", name, obj(), Composition.of(plan.plan(), Map.of(), cluster), options);
        fileSystem = plan.name();
        register("SharedStorage", bundle -> (bundle.key() + ".").startsWith("storage." + fileSystem + "."));
    }

    /** The file system's id in AWS. */
    public Output<String> fileSystemId() {
        return registrar.output(Exports.FILE_SYSTEM + fileSystem);
    }

    @Override
    Map<String, Output<?>> outputs() {
        return Map.of("fileSystemId", fileSystemId());
    }
}
