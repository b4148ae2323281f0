package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.feature.torchpass.OwnRelease;
import dev.slurmstack.feature.torchpass.TorchPassFeature;
import dev.slurmstack.feature.torchpass.TorchPassPlan;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The wiring for TorchPass on a release of Slinky's chart that you install. Pass your values through {@link #addTo}, and
 * make your release depend on this. A {@link SlurmCluster} or a {@link Stack} takes {@code torchpass} in its own arguments.
 */
public final class TorchPass extends Component {
    private final Optional<OwnRelease> release;

    public TorchPass(String name, TorchPassArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public TorchPass(String name, TorchPassArgs args, ComponentResourceOptions options) {
        super("TorchPass", name, obj(), composed(name, args.keys()), options);
        Plan plan = composition.plan();
        release = Optional.of(new OwnRelease(new TorchPassPlan(
                TorchPassFeature.of(plan.spec()).orElseThrow(),
                plan.namespace(),
                args.keys().path("release").asText(Names.SLURM_RELEASE))));
        register(release.get()::declare);
    }

    /** @deprecated give {@code torchpass} to a {@link SlurmCluster} */
    @Deprecated
    public TorchPass(String name, Cluster cluster, Plan plan, ComponentResourceOptions options) {
        super("TorchPass", name, obj(), PlannedPart.on(cluster, plan, Map.of()), options);
        release = Optional.empty();
        PlannedPart.register(this, cluster);
    }

    private static Composition composed(String name, ObjectNode own) {
        ObjectNode keys = obj(
                "name",
                "torchpass",
                "existing",
                obj("namespace", Optional.ofNullable(own.get("namespace")).orElse(TextNode.valueOf("slurm"))));
        keys.set("torchpass", own.remove(List.of("namespace", "release")).put("enabled", true));
        return Composition.of("TorchPass " + name, keys, "torchpass", key -> !key.equals("pools"));
    }

    /**
     * Your release's values, with TorchPass's containers, mounts and ports added to the controller and to every login set
     * and node set, and its plugin to plugstack.conf. Your own lists and outputs stay.
     */
    public Map<String, Object> addTo(Map<String, ?> values) {
        var given = (ObjectNode) Composition.marked(Arguments.tree(values), "values", registrar.marks.known());
        Map<String, Object> added = new LinkedHashMap<>();
        plainly(() -> release.orElseThrow().added(given))
                .forEachEntry((key, value) ->
                        added.put(key, value.isNull() ? null : Registrar.plain(value, registrar.marks::leaf)));
        return added;
    }

    /** The host and port at which pods reach the orchestrator. */
    public Output<String> orchestratorAddress() {
        return registrar.text(TorchPassPlan.address(composition.plan().namespace()));
    }

    @Override
    Map<String, Output<?>> outputs() {
        return Map.of("orchestratorAddress", orchestratorAddress());
    }
}
