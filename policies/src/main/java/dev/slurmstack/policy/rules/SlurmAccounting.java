package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.Settings;
import dev.slurmstack.slurm.SlurmKeys.Fault;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** slurmctld exits on what only slurmdbd can provide. */
final class SlurmAccounting implements Rule {
    private static final String STORAGE = "AccountingStorageType";
    private static final String TRACKED = "AccountingStorageTRES";
    private static final Set<String> USUAL_TRES =
            Set.of("cpu", "mem", "energy", "node", "billing", "fs/disk", "vmem", "pages");

    @Override
    public About about() {
        return new About(
                "slurm-accounting",
                Level.MANDATORY,
                "No setting needs slurmdbd in a cluster that has none, as a QOS does. Each trackable resource (TRES) that has a weight is one that Slurm tracks.",
                "Turn accounting on, or correct or remove the setting.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            cluster.knownConf().ifPresent(file -> {
                Settings conf = Settings.ofCluster(cluster.conf());
                List<Settings> partitions = Settings.ofPartitions(cluster.conf());
                Verdicts seen = verdicts.certainIf(
                        cluster.conf().stream().allMatch(line -> line.included().isEmpty()));
                if (!conf.isOn(STORAGE)) {
                    needs(conf, partitions)
                            .forEach(what -> seen.fails(
                                    file.holder(), what + ", and slurmctld exits on that without slurmdbd."));
                } else if (hasNoSlurmdbd(cluster, conf)) {
                    seen.fails(
                            file.holder(),
                            STORAGE + " names slurmdbd, and the cluster runs none, so slurmctld never starts.");
                }
                tresFaults(conf, partitions)
                        .forEach(fault -> seen.certainIf(fault.certain())
                                .fails(file.holder(), fault.message() + " slurmctld exits on that."));
            });
        }
    }

    private static Stream<String> needs(Settings conf, List<Settings> partitions) {
        Stream<String> tres = conf.words(TRACKED).stream()
                .filter(name -> name.contains("/") && !USUAL_TRES.contains(name))
                .map(name -> TRACKED + " has " + name);
        Stream<String> qos = partitions.stream()
                .flatMap(partition -> Stream.of("QOS", "AllowQos", "DenyQos")
                        .filter(key ->
                                partition.has(key) && !partition.words(key).equals(List.of("all")))
                        .map(key -> "The partition " + partition.partitionName() + " has "
                                + (key.equals("QOS") ? "a QOS" : key)));
        return Stream.concat(tres, qos);
    }

    /** With no host it is looked for in the controller's own pod, which the operator starts without one. */
    private static boolean hasNoSlurmdbd(SlurmModel cluster, Settings conf) {
        return conf.mentions(STORAGE, "slurmdbd")
                && conf.get("AccountingStorageHost").orElse("localhost").matches("localhost|127\\..*")
                && cluster.controller()
                        .filter(controller -> controller.item().madeFrom().isPresent()
                                && !controller.pod().hostNetwork()
                                && controller.pod().runs("slurmdbd").isEmpty())
                        .isPresent();
    }

    private static Stream<Fault> tresFaults(Settings conf, List<Settings> partitions) {
        Set<String> tracked = new TreeSet<>(USUAL_TRES);
        tracked.addAll(conf.words(TRACKED));
        if (tracked.contains("gres/gpu")) {
            tracked.addAll(List.of("gres/gpumem", "gres/gpuutil"));
        }
        Stream<Fault> unknown = conf.words(TRACKED).stream()
                .filter(name -> !USUAL_TRES.contains(name) && !name.matches("(bb|fs|gres|ic|license)/.+|.*[$<{].*"))
                .map(name -> new Fault(
                        TRACKED + " has " + name + ", which is no kind of TRES. A GRES is written as gres/gpu.", true));
        Stream<Fault> ofPriority = conf.mentions("PriorityType", "basic")
                ? Stream.empty()
                : weightFaults(conf, "PriorityWeightTRES", tracked, conf.isOn(STORAGE));
        Stream<Fault> ofBilling = partitions.stream()
                .flatMap(partition -> weightFaults(partition, "TRESBillingWeights", tracked, conf.isOn(STORAGE)));
        return Stream.of(unknown, ofPriority, ofBilling)
                .flatMap(Function.identity())
                .distinct();
    }

    /** A database may still hold a TRES from an earlier setting. */
    private static Stream<Fault> weightFaults(Settings settings, String key, Set<String> tracked, boolean hasDatabase) {
        return settings.words(key).stream()
                .filter(item -> !item.matches(".*[$<{].*"))
                .flatMap(item -> {
                    String[] parts = item.split("=", 2);
                    if (parts.length < 2 || !parts[1].matches("[-+.0-9e]+([kmgtp].*)?")) {
                        return Stream.of(new Fault(
                                key + " has " + item + ", and takes weights such as CPU=1.0,Mem=0.25G.", true));
                    }
                    return tracked.contains(parts[0])
                            ? Stream.empty()
                            : Stream.of(new Fault(
                                    key + " weighs " + parts[0] + ", which is not in " + TRACKED + ".",
                                    !hasDatabase || !parts[0].contains("/")));
                });
    }
}
