package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;

import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.ExistingSpec;
import java.util.Map;

/** A Helm release whose pods get the placement of the services, which follows from the system pools that it is given. */
public final class ChartRelease extends Component {

    public ChartRelease(String name, ChartReleaseArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public ChartRelease(String name, ChartReleaseArgs args, ComponentResourceOptions options) {
        super("ChartRelease", name, obj(), Composition.ofEntry("ChartRelease", name, "releases", args), options);

        Plan plan = composition.plan();
        if (args.keys().path("namespace").asText(plan.namespace()).equals(plan.namespace())
                && !declared.contains("namespace")
                && plan.spec().existing().flatMap(ExistingSpec::namespace).isEmpty()) {
            throw new RunException("ChartRelease " + name + " goes into the namespace " + plan.namespace()
                    + ", which the SlurmCluster creates. Give it that as `slurm`, or another `namespace`.");
        }
        register("Releases", bundle -> bundle.key().equals("releases." + Composition.entryName(name, args)));
    }

    /** The release's name in Helm, once it is installed. */
    public Output<String> releaseName() {
        return registrar.text(registrar.all.stream().findFirst().orElseThrow().output("name"));
    }

    @Override
    Map<String, Output<?>> outputs() {
        return Map.of("releaseName", releaseName());
    }
}
