package dev.slurmstack.spec;

import java.util.List;
import java.util.Optional;

/** Where the cluster pulls its images from. */
public record ImagesSpec(
        @Key(
                value =
                        "A registry of yours that holds a copy of every image. It may include a folder. `slurmstack images` lists the copies to make.",
                form = Form.REGISTRY)
        Optional<String> registry,

        @Key(
                value =
                        "The names of existing Secrets that hold the registry's credentials. They must be in Slurm's namespace and in `slurmstack-system`.",
                form = Form.OBJECT,
                late = true)
        List<String> pullSecrets,

        @Key(
                value =
                        "The key of a secret in Pulumi's config that holds a Docker config.json. It becomes a pull secret in every namespace that needs one.",
                form = Form.WORD)
        Optional<String> pullSecretFromConfig) {}
