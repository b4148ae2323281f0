package dev.slurmstack.feature.torchpass;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.plan.ExtraValues;
import dev.slurmstack.plan.PodValues;
import dev.slurmstack.plan.SlurmPod;
import java.util.Map;
import java.util.stream.Stream;

/** TorchPass on a release of Slinky's chart that the user installs. */
public record OwnRelease(TorchPassPlan plan) {
    private ExtraValues of(SlurmPod.Kind kind) {
        return new ExtraValues(kind, "torchpass-init-" + kind.daemon, plan.extras(kind));
    }

    public void declare(Scope scope) {
        plan.declare(scope);
        Stream.of(SlurmPod.Kind.values())
                .forEach(kind -> of(kind).declareScripts(scope, "init-" + kind.daemon, plan.namespace()));
    }

    /** A copy of the release's values, with the wiring added to the controller and to every login set and node set. */
    public ObjectNode added(ObjectNode given) {
        ObjectNode values = given.deepCopy();
        Stream.of("controller", "configFiles", "loginsets", "nodesets", "loginsetDefaults", "nodesetDefaults")
                .map(values::path)
                .forEach(Late::requirePlain);
        add("controller", SlurmPod.Kind.CONTROLLER, new PodValues(values.withObjectProperty("controller"), obj()));
        Map.of("loginset", SlurmPod.Kind.LOGIN, "nodeset", SlurmPod.Kind.WORKER)
                .forEach((sets, kind) -> values.path(sets + "s").forEachEntry((name, set) -> {
                    if (Late.requirePlain(set) instanceof ObjectNode own) {
                        add(sets + "s." + name, kind, new PodValues(own, values.path(sets + "Defaults")));
                    }
                }));
        ObjectNode files = values.withObjectProperty("configFiles");
        files.put(
                "plugstack.conf",
                (files.path("plugstack.conf").asText().stripTrailing() + "\nrequired "
                                + plan.spec().spankPlugin().orElseThrow() + "\n")
                        .stripLeading());
        return values;
    }

    private void add(String path, SlurmPod.Kind kind, PodValues pod) {
        ObjectNode wiring = of(kind).toJson();
        ObjectNode container = wiring.withObjectProperty(kind.daemon);
        if (container.has("command") && !pod.at(kind.daemon + ".command").isEmpty()) {
            throw new BadInput(
                    path + "." + kind.daemon
                            + ".command: TorchPass's steps run from a command of ours, before the image's entrypoint. Remove yours.");
        }
        if (!pod.at(kind.daemon + ".startupProbe").isEmpty()) {
            container.remove("startupProbe");
        }
        pod.add("", wiring);
    }
}
