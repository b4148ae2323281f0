package dev.slurmstack.feature.accounts;

import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.List;
import java.util.Optional;

/** A team or a project. Its caps hold for the jobs of its users and of the accounts below it, together. */
public record AccountSpec(
        @Key(value = "The account above it. Default: none.", form = Form.USER)
        Optional<String> parent,

        @Key(
                value = "Its fair share, beside those of the accounts that have the same parent. Default: 1.",
                min = 1,
                max = 1_000_000)
        Optional<Integer> share,

        @Key("The most accelerators of each kind that its jobs may hold at once.")
        Optional<Integer> maxGpus,

        @Key("The most CPUs that its jobs may hold at once.")
        Optional<Integer> maxCpus,

        @Key("The most jobs that may run at once.") Optional<Integer> maxJobs,

        @Key(
                value =
                        "The QOS that its jobs may ask for. The first is the default. Default: its parent's, or `normal`.",
                form = Form.USER)
        List<String> qos) {}
