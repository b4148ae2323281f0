package dev.slurmstack.spec;

import dev.slurmstack.kube.Toleration;
import java.util.Optional;

/** A toleration as it is written. */
public record TolerationSpec(
        @Key("The taint's key.") Optional<String> key,

        @Key(value = "Equal matches the value too; Exists matches any.", orElse = "Equal", form = Form.OPERATOR)
        String operator,

        @Key("The taint's value, with Equal.") Optional<String> value,

        @Key(value = "The taint's effect. Default: every effect.", form = Form.EFFECT)
        Optional<String> effect,

        @Key("With NoExecute: how long the pod may stay.") Optional<Integer> tolerationSeconds) {
    Toleration toToleration() {
        return new Toleration(
                key.orElse(""),
                operator,
                value.orElse(""),
                effect.orElse(""),
                tolerationSeconds.map(Integer::longValue));
    }
}
