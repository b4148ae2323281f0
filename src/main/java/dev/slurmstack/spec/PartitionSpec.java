package dev.slurmstack.spec;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A partition. One that has the name of a pool or of external nodes sets the limits of their own partition. */
public record PartitionSpec(
        @Key(
                value =
                        "The pools and entries of `externalNodes` whose nodes are in the partition. Default: the one with the partition's name.",
                form = Form.NAME)
        List<String> pools,

        @Key(
                value =
                        "Sends jobs that name no partition to this one. Default: they go to the first pool without accelerators.",
                name = "default")
        boolean isDefault,

        @Key(value = "The longest that a job may run, such as 12:00:00 or 2-00:00:00.", form = Form.TIME)
        Optional<String> maxTime,

        @Key(value = "The time limit of a job that does not ask for one.", form = Form.TIME)
        Optional<String> defaultTime,

        @Key(
                value =
                        "The most nodes that one job may have. With this set, Slurm 26.05.3 never starts a job that has more tasks than this number, unless the job is submitted with `sbatch --nodes`.",
                min = 1)
        Optional<Integer> maxNodes,

        @Key(value = "The only accounts that may use the partition. It needs `accounting`.", form = Form.USER)
        List<String> allowAccounts,

        @Key(value = "Other partition settings of slurm.conf, such as PriorityTier.", form = Form.SETTING)
        Map<String, String> settings) {}
