package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Pool;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** @deprecated use {@link NodePool}, which registers the same resources */
@Deprecated
public final class EksNodePool extends Component {
    public EksNodePool(String name, EksCluster cluster, Pool pool, ComponentResourceOptions options) {
        super("EksNodePool", name, obj(), PlannedPart.on(cluster, cluster.composition.plan(), Map.of()), options);
        Bundle bundle = composition.plan().eks().orElseThrow().bundleOf(pool);
        register(scope -> bundle.body()
                .accept(scope.about("", pool.isWorker() ? EksNodePool::rolledByEks : UnaryOperator.identity())));
    }

    /** These entry points have no Job that moves workers to a new group, so EKS goes on replacing nodes in the old one. */
    private static Declared rolledByEks(Declared resource) {
        List<Declared.Option> kept = resource.options().stream()
                .filter(option -> !(option instanceof Declared.Replace replace) || replace.deleteFirst())
                .toList();
        return new Declared(
                resource.type(), resource.name(), resource.parent(), resource.about(), resource.inputs(), kept);
    }
}
