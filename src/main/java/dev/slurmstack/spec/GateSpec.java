package dev.slurmstack.spec;

import java.util.List;

/** The jobs with which {@code up} proves the cluster. */
public record GateSpec(
        @Key(
                value =
                        "More `sbatch` options for the test jobs, such as --qos=normal, if your cluster refuses plain jobs on purpose. `verify` uses them too.",
                form = Form.OPTION)
        List<String> jobOptions,

        @Key(
                value = "The partitions in which `pulumi up` runs no test job, and for which it starts no worker.",
                form = Form.NAME)
        List<String> skipPartitions) {}
