package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;

/** The add-ons that need nodes to run on, and the default StorageClass. Make it depend on the system pool. */
public final class EksAddons extends Component {
    public EksAddons(String name, EksCluster cluster, ComponentResourceOptions options) {
        super("EksAddons", name, options);
        cluster.plan().addons().stream()
                .filter(addon -> addon.addon().needsNodes())
                .forEach(addon -> cluster.addon(this, addon));
        new Installer(this, cluster).install(cluster.plan().storageClass());
        finish();
    }
}
