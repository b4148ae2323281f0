package dev.slurmstack.slurm;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Settings that Slurm takes one by one, and exits on together.
 *
 * @param cgroups those of cgroup.conf
 */
public record SettingConflicts(Settings conf, Settings cgroups) {
    private static final long USUAL_LAST_JOB_ID = 0x03ff0000;
    private static final long MOST_JOB_ID = 0x03ffffff;
    private static final long MOST_SCRIPT_BYTES = 512L << 20;
    private static final long MOST_LINE_BYTES = 2L << 20;
    private static final String UNITS = "cr_(cpu|core|socket)(_memory)?";

    /** A sentence for each. */
    public Stream<String> ofCluster() {
        return Stream.of(preemption(), selection(), containment(), binding(), scheduling(), options())
                .flatMap(Function.identity());
    }

    private static Stream<String> when(boolean conflict, String sentence) {
        return conflict ? Stream.of(sentence) : Stream.empty();
    }

    private long count(String key, String pattern) {
        return conf.words(key).stream().filter(word -> word.matches(pattern)).count();
    }

    private boolean lists(String key, String pattern) {
        return count(key, pattern) > 0;
    }

    private Stream<String> preemption() {
        boolean typed = conf.isOn("PreemptType");
        return Stream.of(
                        when(
                                count("PreemptMode", "off|cluster|cancel|requeue|on|suspend") > 1,
                                "PreemptMode takes only one of OFF, CANCEL, REQUEUE and SUSPEND."),
                        when(
                                typed && !lists("PreemptMode", "cancel|requeue|on|suspend"),
                                "PreemptType needs a PreemptMode of CANCEL, REQUEUE or SUSPEND,GANG."),
                        when(
                                !typed && lists("PreemptMode", "cancel|requeue|on|suspend|within|priority"),
                                "PreemptMode needs a PreemptType, such as preempt/partition_prio or preempt/qos."),
                        when(
                                lists("PreemptMode", "on|suspend") && !lists("PreemptMode", "gang|within|priority"),
                                "PreemptMode=SUSPEND needs GANG beside it."),
                        when(
                                lists("PreemptMode", "gang") && lists("PreemptMode", "within|priority"),
                                "PreemptMode cannot have GANG beside WITHIN or PRIORITY."))
                .flatMap(Function.identity());
    }

    private Stream<String> selection() {
        String key = "SelectTypeParameters";
        boolean linear = conf.mentions("SelectType", "linear");
        return Stream.of(
                        when(
                                count(key, UNITS + "|cr_memory") > 1,
                                key + " takes one unit. Write two as one word, such as CR_Core_Memory."),
                        when(
                                lists(key, "cr_cpu(_memory)?") && lists(key, "cr_one_task_per_core"),
                                key + " cannot have CR_ONE_TASK_PER_CORE beside CR_CPU."),
                        when(
                                !linear && lists(key, "cr_.*|.*gres.*") && !lists(key, UNITS),
                                key + " needs one of CR_CPU, CR_Core and CR_Socket, or their forms with _Memory."),
                        when(
                                linear && lists(key, UNITS),
                                "SelectType=select/linear hands out whole nodes, so " + key + " cannot name a part."),
                        when(
                                linear && conf.has("MaxNodeCount"),
                                "SelectType=select/linear cannot have MaxNodeCount, which dynamic workers need."),
                        when(
                                linear && conf.mentions("TopologyPlugin", "topology/tree"),
                                "SelectType=select/linear does not work with topology/tree."),
                        when(
                                lists("GresTypes", "shard|mps") && !lists("GresTypes", "gpu"),
                                "GresTypes needs gpu beside shard or mps."))
                .flatMap(Function.identity());
    }

    private Stream<String> containment() {
        boolean contains = lists("PrologFlags", "contain|runinjob|x11");
        return Stream.of(
                        when(
                                contains && lists("PrologFlags", "nohold"),
                                "PrologFlags cannot have NoHold beside Contain or X11."),
                        when(
                                lists("PrologFlags", "x11") && conf.mentions("ProctrackType", "linuxproc"),
                                "PrologFlags=X11 does not work with ProctrackType=proctrack/linuxproc."),
                        Stream.of("ProctrackType", "TaskPlugin", "JobAcctGatherType")
                                .flatMap(key -> when(
                                        conf.mentions(key, "cgroup") && cgroups.mentions("CgroupPlugin", "disabled"),
                                        key + " cannot use cgroups, since cgroup.conf has CgroupPlugin=disabled.")),
                        Stream.of("NamespaceType", "JobContainerType")
                                .flatMap(key -> when(conf.isOn(key) && !contains, key + " needs PrologFlags=Contain.")),
                        when(
                                conf.mentions("SlurmctldParameters", "enable_stepmgr") && !contains,
                                "SlurmctldParameters=enable_stepmgr needs PrologFlags=Contain."),
                        when(
                                lists("JobAcctGatherParams", "overmemorykill")
                                        && conf.mentions("TaskPlugin", "cgroup")
                                        && (cgroups.isYes("ConstrainRAMSpace") || cgroups.isYes("ConstrainSwapSpace")),
                                "JobAcctGatherParams=OverMemoryKill cannot limit memory that cgroup.conf limits too."))
                .flatMap(Function.identity());
    }

    private Stream<String> binding() {
        String key = "TaskPluginParam";
        return Stream.of(
                        when(
                                count(key, "none|sockets|cores|threads") > 1 || count(key, "autobind=.*") > 1,
                                key + " takes only one of None, Sockets, Cores and Threads, and one Autobind."),
                        when(
                                lists(key, "oomkillstep|slurmdspecoverride") && !conf.mentions("TaskPlugin", "cgroup"),
                                key + " needs TaskPlugin=task/cgroup for OOMKillStep and for SlurmdSpecOverride."),
                        when(
                                lists(key, "slurmdoffspec") && lists(key, "slurmdspecoverride"),
                                key + " cannot have SlurmdOffSpec beside SlurmdSpecOverride."))
                .flatMap(Function.identity());
    }

    private Stream<String> scheduling() {
        long lastId = Math.min(conf.number("MaxJobId").orElse(USUAL_LAST_JOB_ID), MOST_JOB_ID);
        return Stream.of(
                        when(
                                conf.number("FirstJobId").orElse(1L) > lastId,
                                "FirstJobId is above MaxJobId, which is " + lastId + "."),
                        when(
                                isNoTime("PriorityDecayHalfLife") && !conf.has("PriorityUsageResetPeriod"),
                                "PriorityDecayHalfLife=0 needs a PriorityUsageResetPeriod."),
                        when(
                                isNoTime("PriorityCalcPeriod")
                                        || conf.get("PriorityCalcPeriod")
                                                .flatMap(SlurmTime::minutes)
                                                .equals(Optional.of(SlurmTime.UNLIMITED)),
                                "PriorityCalcPeriod takes a minute or more, and is never unlimited."),
                        atMost("max_script_size", MOST_SCRIPT_BYTES),
                        atMost("max_submit_line_size", MOST_LINE_BYTES),
                        when(
                                conf.mentions("SchedulerParameters", "max_job_bf=")
                                        && !conf.mentions("SchedulerType", "builtin"),
                                "SchedulerParameters has max_job_bf, whose name is now bf_max_job_test."),
                        when(
                                conf.number("SlurmSchedLogLevel").orElse(0L) > 0 && !conf.has("SlurmSchedLogFile"),
                                "SlurmSchedLogLevel needs a SlurmSchedLogFile."))
                .flatMap(Function.identity());
    }

    private boolean isNoTime(String key) {
        return conf.get(key).flatMap(SlurmTime::minutes).equals(Optional.of(0));
    }

    private Stream<String> atMost(String option, long most) {
        return conf.words("SchedulerParameters").stream()
                .filter(word -> word.matches(option + "=[0-9]{1,10}"))
                .filter(word -> (int) Long.parseLong(word.substring(option.length() + 1)) > most)
                .map(word -> "SchedulerParameters takes a " + option + " of at most " + most + ".");
    }

    private Stream<String> options() {
        return Stream.of(
                        both("JobAcctGatherParams", "UsePSS", "NoShared"),
                        both("LaunchParameters", "enable_nss_slurm", "disable_send_gids"),
                        when(
                                conf.mentions("CommunicationParameters", "DisableIPv4")
                                        && !conf.mentions("CommunicationParameters", "EnableIPv6"),
                                "CommunicationParameters=DisableIPv4 needs EnableIPv6 beside it."),
                        when(conf.has("MCSParameters") && !conf.has("MCSPlugin"), "MCSParameters needs an MCSPlugin."),
                        when(
                                conf.mentions("MCSPlugin", "group") && !conf.has("MCSParameters"),
                                "MCSPlugin=mcs/group needs MCSParameters."))
                .flatMap(Function.identity());
    }

    private Stream<String> both(String key, String one, String other) {
        return when(
                conf.mentions(key, one) && conf.mentions(key, other),
                key + " cannot have " + one + " beside " + other + ".");
    }
}
