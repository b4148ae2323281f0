package dev.slurmstack.policy.rules;

import java.util.List;

/** The rules about Slurm's own settings. */
final class SlurmRules {
    static final List<Rule> ALL = List.of(
            new StackKeys(),
            new SlurmValues(),
            new SlurmStarts(),
            new SlurmJobLimits(),
            new SlurmPrograms(),
            new SpankLibraries(),
            new SlurmChartValues(),
            new ImageNames(),
            new SlurmPartitions(),
            new SlurmNodes(),
            new SlurmVersions(),
            new HostCgroups(),
            new SlurmAccounting(),
            new SlurmGres(),
            new TopologyValid(),
            new TopologyCoverage(),
            new TopologyZones());

    private SlurmRules() {}
}
