package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import io.fabric8.kubernetes.api.model.scheduling.v1.PriorityClassBuilder;
import java.util.stream.Stream;

/** Makes a node that is short of memory evict other pods before Slurm's services. */
final class ServicePriority {
    private static final int VALUE = 1_000_000;

    private ServicePriority() {}

    /** It never makes room by force, since the pod that had to go could be a worker with a job. */
    static KubeObject priorityClass() {
        return KubeObject.of(
                "",
                Names.SERVICE_PRIORITY,
                new PriorityClassBuilder()
                        .withValue(VALUE)
                        .withPreemptionPolicy("Never")
                        .build());
    }

    /** Unless raw values have switched on the chart's own class. */
    static void addTo(ObjectNode values) {
        if (!Json.isTrue(values.at("/priorityClass/enabled"))) {
            Stream.of("controller", "restapi", "accounting").map(values::path).forEach(role -> {
                if (role instanceof ObjectNode own) {
                    new PodValues(own, obj()).unlessSet("podSpec", "priorityClassName", Names.SERVICE_PRIORITY);
                }
            });
        }
    }
}
