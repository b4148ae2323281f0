package dev.slurmstack.spec;

import java.util.List;

/** The jobs with which {@code up} proves the cluster. */
public record GateSpec(
        @Key(
                value =
                        "More `sbatch` options, such as --qos=normal, for a cluster that refuses plain jobs on purpose. `verify` uses them too.",
                form = Form.OPTION)
        List<String> jobOptions,

        @Key(value = "Partitions in which `up` tries no job, and for which it starts no worker.", form = Form.NAME)
        List<String> skipPartitions) {}
