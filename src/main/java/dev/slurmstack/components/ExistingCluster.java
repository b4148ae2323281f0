package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.ExistingPlan;
import dev.slurmstack.plan.Exports;
import java.util.Map;

/** A cluster that a context, a kubeconfig or a provider of yours reaches. It creates nothing there. */
public final class ExistingCluster extends Component implements Cluster {
    public ExistingCluster(String name, ExistingClusterArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public ExistingCluster(String name, ExistingClusterArgs args, ComponentResourceOptions options) {
        this(name, Composition.ofCluster("ExistingCluster", name, "existing", args), options);
    }

    /** @deprecated use {@link ExistingClusterArgs} */
    @Deprecated
    public ExistingCluster(String name, ExistingPlan plan, ComponentResourceOptions options) {
        this(name, Composition.of(plan.plan(), Map.of()), options);
    }

    private ExistingCluster(String name, Composition composition, ComponentResourceOptions options) {
        super("ExistingCluster", name, composition.bundle("existing").inputs(), composition, options);
        register("ExistingCluster", bundle -> bundle.key().equals("existing"));
    }

    ExistingCluster(Declared child, Component root, ComponentResourceOptions options) {
        super(child, root, options);
    }

    @Override
    public com.pulumi.kubernetes.Provider kubernetes() {
        return (com.pulumi.kubernetes.Provider) registrar.providers.get("kubernetes");
    }

    @Override
    public Output<String> kubeconfig() {
        return registrar.output(Exports.KUBECONFIG);
    }
}
