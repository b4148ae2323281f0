package dev.slurmstack.charts;

import dev.slurmstack.kube.KubeObject;
import java.util.List;

/**
 * The objects of a release, as far as they could be had.
 *
 * @param gaps why some or all of them are missing
 */
public record Rendering(Basis basis, List<KubeObject> objects, List<String> gaps) {
    public enum Basis {
        HELM,
        PROFILE,
        /** Helm had the chart and every value, and refused them. */
        REFUSED,
        NOTHING
    }

    static Rendering nothing(String reason) {
        return new Rendering(Basis.NOTHING, List.of(), List.of(reason));
    }
}
