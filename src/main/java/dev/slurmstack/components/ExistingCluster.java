package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.kubernetes.Provider;
import com.pulumi.kubernetes.ProviderArgs;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.ExistingPlan;
import java.util.Map;

/** A cluster that a kubeconfig context reaches. Its inputs tell the policies what it is declared to hold. */
public final class ExistingCluster extends Component implements Cluster {
    private final Provider kubernetes;
    private final Output<String> kubeconfig;

    public ExistingCluster(String name, ExistingPlan plan, ComponentResourceOptions options) {
        super("ExistingCluster", name, new JsonArgs(plan.inputs(), Map.of()), options);
        kubernetes = Providers.kubernetes(this, ProviderArgs.builder().context(plan.context()));
        kubeconfig = Output.ofSecret(plan.kubeconfig());
        finish();
    }

    @Override
    public Provider kubernetes() {
        return kubernetes;
    }

    @Override
    public Output<String> kubeconfig() {
        return kubeconfig;
    }
}
