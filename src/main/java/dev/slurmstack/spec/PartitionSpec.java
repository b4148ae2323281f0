package dev.slurmstack.spec;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A partition. One that has the name of a pool or of external nodes sets the limits of their own partition. */
public record PartitionSpec(
        @Key(
                value = "The pools and `externalNodes` whose nodes it holds. Default: the one of its name.",
                form = Form.NAME)
        List<String> pools,

        @Key(
                value = "Jobs that name no partition go here. Default: the first pool without accelerators.",
                name = "default")
        boolean isDefault,

        @Key(value = "The longest that a job may run, such as 12:00:00 or 2-00:00:00.", form = Form.TIME)
        Optional<String> maxTime,

        @Key(value = "The time limit of a job that names none.", form = Form.TIME)
        Optional<String> defaultTime,

        @Key(
                value =
                        "The most nodes that one job may have. Slurm 26.05.3 then never starts a job that has more tasks than this and gives no `--nodes`.",
                min = 1)
        Optional<Integer> maxNodes,

        @Key(value = "Only these accounts may use it. It needs `accounting`.", form = Form.USER)
        List<String> allowAccounts,

        @Key(value = "More of slurm.conf's partition settings, such as PriorityTier.", form = Form.SETTING)
        Map<String, String> settings) {}
