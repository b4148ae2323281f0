package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Requirement;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;

/** Refuses placement that the API server would refuse, or that Slinky's operator would silently drop. */
public record PlacementChecks(Mistakes mistakes) {

    public void check(String path, PlacementSpec placement) {
        for (int i = 0; i < placement.tolerations().size(); i++) {
            checkToleration(
                    path + ".tolerations[" + i + "]",
                    placement.tolerations().get(i).toToleration());
        }
        placement
                .nodeSelector()
                .forEach((key, value) -> Labels.fault(key, value)
                        .ifPresent(fault -> mistakes.add(path + ".nodeSelector." + key, fault)));
        placement.affinity().ifPresent(affinity -> checkAffinity(path + ".affinity", affinity));
    }

    private void checkToleration(String path, Toleration toleration) {
        if (!mistakes.isWhole(path)) {
            return;
        }
        boolean exists = toleration.operator().equals(Toleration.EXISTS);
        mistakes.addIf(toleration.key().isEmpty() && !exists, path, "has no key. Name the taint's key.");
        mistakes.addIf(
                exists && !toleration.value().isEmpty(), path, "Exists takes no value. Remove it, or use Equal.");
        mistakes.addIf(
                toleration.seconds().isPresent() && !toleration.effect().equals(Taint.NO_EXECUTE),
                path,
                "tolerationSeconds needs the effect NoExecute. Remove one or change the other.");
        if (!toleration.key().isEmpty()) {
            Labels.fault(toleration.key(), toleration.value()).ifPresent(fault -> mistakes.add(path, fault));
        }
    }

    private void checkAffinity(String path, JsonNode affinity) {
        new ShapeChecks(mistakes).check(path, affinity, io.fabric8.kubernetes.api.model.Affinity.class);
        affinity.findValuesAsText("operator")
                .forEach(operator -> mistakes.addIf(
                        !Requirement.OPERATORS.contains(operator),
                        path,
                        "unknown operator \"" + operator + "\". " + Suggest.sentence(operator, Requirement.OPERATORS)));
    }
}
