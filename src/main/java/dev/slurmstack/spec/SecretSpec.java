package dev.slurmstack.spec;

import java.util.Optional;
import java.util.stream.Stream;

/** A secret that the user provides. */
public record SecretSpec(
        @Key(
                value =
                        "The key of a secret in Pulumi's config that holds the value. Set it with `pulumi config set --secret`.",
                form = Form.WORD)
        Optional<String> fromConfig,

        @Key(
                value =
                        "The name of a Kubernetes Secret of yours that holds the value. It must be in `existing.namespace`.",
                form = Form.OBJECT,
                late = true)
        Optional<String> existingSecret,

        @Key(value = "The key inside that Secret. Default: `password`, or `sssd.conf` for SSSD.", form = Form.WORD)
        Optional<String> key,

        @Key(value = "The secret itself.", late = true, inJava = Key.InJava.ONLY)
        Optional<String> value) {

    /** @param other a source beside these, as in "`conf`, ", and whether it is given */
    public void check(StackSpec spec, Mistakes mistakes, String path, String other, boolean hasOther) {
        mistakes.addIf(
                Stream.of(fromConfig, existingSecret, value)
                                        .flatMap(Optional::stream)
                                        .count()
                                != (hasOther ? 0 : 1)
                        && mistakes.isWhole(path),
                path,
                "needs exactly one of " + other + (mistakes.isOfFile() ? "" : "`value`, ")
                        + "`fromConfig` and `existingSecret`.");
        mistakes.addIf(
                existingSecret.isPresent()
                        && spec.existing().flatMap(ExistingSpec::namespace).isEmpty(),
                path + ".existingSecret",
                "no Secret exists in a namespace that we create. Name theirs in `existing.namespace`, or use `fromConfig`.");
    }
}
