package dev.slurmstack.spec;

import dev.slurmstack.kube.Toleration;
import java.util.Optional;

/** A toleration as it is written. */
public record TolerationSpec(
        @Key("The key of the taint.") Optional<String> key,

        @Key(
                value = "With `Equal`, the taint must also have `value`. With `Exists`, it may have any value.",
                orElse = "Equal",
                form = Form.OPERATOR)
        String operator,

        @Key("The value of the taint, with `Equal`.") Optional<String> value,

        @Key(value = "The effect of the taint. Default: any effect.", form = Form.EFFECT)
        Optional<String> effect,

        @Key("With the effect `NoExecute`, how many seconds the pod may stay on a node that gets the taint.")
        Optional<Integer> tolerationSeconds) {
    Toleration toToleration() {
        return new Toleration(
                key.orElse(""),
                operator,
                value.orElse(""),
                effect.orElse(""),
                tolerationSeconds.map(Integer::longValue));
    }
}
