package dev.slurmstack.plan;

import dev.slurmstack.spec.ExternalNodesSpec;
import dev.slurmstack.spec.StackSpec;

/** Slurm's cgroup.conf, which pods and bare-metal hosts both fetch from the controller. */
final class CgroupConf {
    static final String LOCAL_FILE = "cgroup-local.conf";
    static final String LOCAL_PATH = PodWiring.FOLDER + "/" + LOCAL_FILE;

    /** The operator's own file, which ours replaces. Neither line suits a host that runs systemd. */
    static final String OF_PODS = "CgroupPlugin=cgroup/v2\nIgnoreSystemd=yes\n";

    static final String OF_HOSTS = "CgroupPlugin=autodetect\n";

    private CgroupConf() {}

    /** Slurm does not hand out a file that is included by an absolute path, so each node reads its own. */
    static String of(StackSpec spec) {
        boolean local = spec.externalNodes().values().stream().anyMatch(ExternalNodesSpec::ownCgroupConf);
        return (local ? "Include " + LOCAL_PATH + "\n" : OF_PODS)
                + "ConstrainCores=yes\nConstrainDevices=yes\nConstrainRAMSpace=yes\n";
    }
}
