package dev.slurmstack.spec;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.slurm.Hostlist;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks on partitions, settings and external nodes. */
record SlurmChecks(StackSpec spec, Mistakes mistakes) {
    /** The operator's, or lines that are not one setting. */
    private static final Pattern FIXED = Pattern.compile(
            "(?i)ClusterName|Slurmctld(Host|Port)|SlurmdPort|SlurmdSpoolDir|Slurmd?User|StateSaveLocation|AuthType|CredType|NodeName|NodeSet|PartitionName|Include");

    void run() {
        spec.slurmConf().forEach((key, value) -> {
            mistakes.addIf(
                    FIXED.matcher(key).matches(),
                    "slurmConf." + key,
                    "is set by the operator or by other keys of this file. Remove it.");
            checkValue("slurmConf." + key, value);
        });
        spec.partitions().forEach(this::checkPartition);
        spec.partitions().entrySet().stream()
                .filter(partition -> partition.getValue().isDefault())
                .skip(1)
                .forEach(second -> mistakes.add(
                        "partitions." + second.getKey() + ".default",
                        "another partition is the default too. Keep one."));
        checkGate();
        spec.controller().address().ifPresent(address -> checkAddress("controller.address", address));
        spec.externalNodes()
                .forEach((name, nodes) -> nodes.addresses()
                        .forEach(address -> checkAddress("externalNodes." + name + ".addresses", address)));
        spec.pools().forEach(this::checkPoolName);
        Map<String, String> owners = new HashMap<>();
        spec.externalNodes().forEach((name, nodes) -> checkExternal("externalNodes." + name, name, nodes, owners));
        mistakes.addIf(
                !spec.externalNodes().isEmpty() && spec.controller().address().isEmpty(),
                "controller.address",
                "is required with `externalNodes`. Add the name or address at which those hosts reach the controller.");
    }

    private void checkAddress(String path, String address) {
        if (address.matches("(?i)(.*\\.)?localhost(\\.localdomain)?|ip6-(localhost|loopback)|(127|0)(\\.[0-9]+){3}")) {
            mistakes.flag(
                    path,
                    true,
                    "has " + address + ", under which each host reaches only itself.",
                    "Give the name or the address that other hosts use.");
        }
    }

    /** Slurm refuses a node that has the name of a NodeSet. */
    private void checkPoolName(String name, PoolSpec pool) {
        String other = name.replaceFirst("-(0|[1-9][0-9]{0,8})$", "");
        Optional.ofNullable(spec.pools().get(other))
                .filter(found -> !other.equals(name) && pool.isWorker() && found.isWorker())
                .ifPresent(found -> mistakes.flag(
                        "pools." + name,
                        Integer.parseInt(name.substring(other.length() + 1))
                                < found.range().max(),
                        "has the name that Slurm gives a worker of the pool " + other
                                + ", and that worker cannot join.",
                        "Rename one of the two pools."));
    }

    private void checkGate() {
        Set<String> known = spec.partitionNames();
        spec.gate()
                .skipPartitions()
                .forEach(name -> mistakes.addIf(
                        !known.contains(name)
                                && Stream.of("pools", "partitions", "externalNodes")
                                        .allMatch(mistakes::isWhole),
                        "gate.skipPartitions",
                        "there is no partition " + name + ". " + Suggest.sentence(name, known)));
    }

    private void checkValue(String path, String value) {
        mistakes.addIf(
                value.isBlank(),
                path,
                "is empty, and Slurm would take the next setting as its value. Give one, or remove it.");
        mistakes.addIf(
                value.chars().anyMatch(character -> character < ' ' || character == '"'),
                path,
                "slurm.conf cannot hold a line break or a \" in a value. Remove it.");
        if (!Words.visible(value).equals(value)) {
            mistakes.advise(
                    path,
                    "has a character that cannot be seen, which Slurm takes as part of the value.",
                    "Type the value again.");
        }
    }

    private void checkPartition(String name, PartitionSpec partition) {
        String path = "partitions." + name;
        Set<String> groups = new TreeSet<>(spec.externalNodes().keySet());
        spec.pools().entrySet().stream()
                .filter(pool -> pool.getValue().isWorker())
                .forEach(pool -> groups.add(pool.getKey()));
        mistakes.addIf(name.equals("default"), path, "Slurm keeps the name default for itself. Choose another.");
        if (groups.contains(name)) {
            mistakes.addIf(
                    !partition.pools().isEmpty() && !partition.pools().equals(List.of(name)),
                    path + ".pools",
                    "the partition of a pool holds that pool alone. Give this one another name.");
        } else if (mistakes.isWhole("pools")
                && mistakes.isWhole("externalNodes")
                && mistakes.isWhole(path + ".pools")) {
            mistakes.addIf(
                    partition.pools().isEmpty(),
                    path,
                    "has no nodes. List its `pools`, or give it the name of one. " + Suggest.sentence(name, groups));
            partition
                    .pools()
                    .forEach(pool -> mistakes.addIf(
                            !groups.contains(pool),
                            path + ".pools",
                            "there is no worker pool " + pool + ". " + Suggest.sentence(pool, groups)));
        }

        partition.settings().forEach((key, value) -> {
            checkValue(path + ".settings." + key, value);
            mistakes.addIf(
                    key.matches("(?i)Nodes|PartitionName|Default"),
                    path + ".settings." + key,
                    "follows from the partition's other keys. Remove it.");
            // The operator refuses these in a pool's partition.
            mistakes.addIf(
                    value.matches(".*[\\s#\\\\].*"),
                    path + ".settings." + key,
                    "cannot hold a space, # or \\. Remove it.");
        });
    }

    private void checkExternal(String path, String name, ExternalNodesSpec nodes, Map<String, String> owners) {
        mistakes.addIf(
                spec.pools().containsKey(name) || name.matches("all|default"),
                path,
                "the name " + name + " is taken by a pool, or by Slurm. Choose another.");
        mistakes.addIf(
                nodes.memory().units() < 64 * Quantity.MI,
                path + ".memory",
                "is less than 64Mi. A number with no unit is bytes: add Gi.");
        List<String> hosts = nodes.names().names();
        mistakes.addIf(hosts.isEmpty() || hosts.size() > 1 << 16, path + ".names", "must name 1 to 65536 hosts.");
        mistakes.addIf(
                !nodes.addresses().isEmpty() && nodes.addresses().size() != hosts.size() && mistakes.isWhole(path),
                path + ".addresses",
                "has " + nodes.addresses().size() + " for " + Words.count(hosts.size(), "host")
                        + ". Give one for each, in the order of `names`.");
        mistakes.addIf(
                !nodes.ownCgroupConf()
                        && spec.externalNodes().values().stream().anyMatch(ExternalNodesSpec::ownCgroupConf),
                path + ".ownCgroupConf",
                "all hosts fetch one cgroup.conf, so every entry needs this once one has it. Add it.");
        hosts.stream()
                .flatMap(host -> hostFault(host, name, owners).stream())
                .findFirst()
                .ifPresent(fault -> mistakes.add(path + ".names", fault));
    }

    private Optional<String> hostFault(String host, String group, Map<String, String> owners) {
        String pool = host.replaceFirst("-[0-9]+$", "");
        if (!host.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,62}") || Hostlist.overflows(host)) {
            return Optional.of("\"" + host + "\" is not a host name. Use letters, digits and '-'.");
        } else if (!pool.equals(host) && spec.pools().containsKey(pool)) {
            return Optional.of(host + " is the name of a worker of pool " + pool + ". Rename the pool.");
        } else if (spec.pools().containsKey(host) || spec.externalNodes().containsKey(host)) {
            return Optional.of(host + " is also the name of a set of nodes, which Slurm refuses. Rename the set.");
        }
        return Optional.ofNullable(owners.put(host, group))
                .map(first -> host + " is already in externalNodes." + first + ". Keep one.");
    }
}
