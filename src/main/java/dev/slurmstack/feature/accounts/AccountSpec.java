package dev.slurmstack.feature.accounts;

import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import java.util.List;
import java.util.Optional;

/** A team or a project. Its caps hold for the jobs of its users and of the accounts below it, together. */
public record AccountSpec(
        @Key(value = "The account that this one belongs to. Default: none.", form = Form.USER)
        Optional<String> parent,

        @Key(
                value =
                        "The account's fair share, relative to the other accounts that have the same parent. Default: 1.",
                min = 1,
                max = 1_000_000)
        Optional<Integer> share,

        @Key("The most accelerators of each kind that the account's jobs may hold at once.")
        Optional<Integer> maxGpus,

        @Key("The most CPUs that the account's jobs may hold at once.")
        Optional<Integer> maxCpus,

        @Key("The most jobs that the account may run at once.")
        Optional<Integer> maxJobs,

        @Key(
                value =
                        "The QOS that the account's jobs may ask for. A job that names none gets the first. Default: the parent's list, or `normal`.",
                form = Form.USER)
        List<String> qos) {}
