package dev.slurmstack.spec;

import java.util.Optional;

/** A secret that the user provides. */
public record SecretSpec(
        @Key(
                value = "The key of a secret in Pulumi's config, as set by `pulumi config set --secret`.",
                form = Form.WORD)
        Optional<String> fromConfig,

        @Key(value = "A Secret that exists in `existing.namespace`.", form = Form.OBJECT)
        Optional<String> existingSecret,

        @Key(value = "The key inside that Secret. Default: `password`, or `sssd.conf` for SSSD.", form = Form.WORD)
        Optional<String> key) {}
