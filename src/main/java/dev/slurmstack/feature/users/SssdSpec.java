package dev.slurmstack.feature.users;

import dev.slurmstack.spec.Inline;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.SecretSpec;
import java.util.Optional;

/** Users from a directory. */
public record SssdSpec(
        @Key(
                value =
                        "The text of sssd.conf. If the file holds a password, use `fromConfig` or `existingSecret` instead.",
                holds = Key.Holds.TEXT)
        Optional<String> conf,

        @Inline SecretSpec secret) {}
