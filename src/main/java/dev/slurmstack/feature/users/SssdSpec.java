package dev.slurmstack.feature.users;

import dev.slurmstack.spec.Inline;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.SecretSpec;
import java.util.Optional;

/** Users from a directory. */
public record SssdSpec(
        @Key(
                value =
                        "The text of sssd.conf. If it holds a password, use `fromConfig` or `existingSecret` in its place.",
                holds = Key.Holds.TEXT)
        Optional<String> conf,

        @Inline SecretSpec secret) {}
