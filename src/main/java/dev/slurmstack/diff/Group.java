package dev.slurmstack.diff;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.Prices;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.NodeGroupPlan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.spec.ExternalNodesSpec;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A pool, or a set of external nodes.
 *
 * @param type the instance type, or else what kind of nodes they are
 * @param capacity the most that it has
 * @param prepaid the reservation or block, which is paid for whatever the pool's size
 */
record Group(String name, String type, Hardware capacity, Hardware least, Optional<String> prepaid) {
    /** One figure, or two for a pool that scales. */
    static String range(Hardware least, Hardware most, Function<Hardware, String> figure) {
        return Stream.of(least, most).map(figure).distinct().collect(joining(" to "));
    }

    String range(Function<Hardware, String> figure) {
        return range(least, capacity, figure);
    }

    static Map<String, Group> of(Optional<Side> side) {
        return Pair.index(
                side.stream()
                        .flatMap(found -> Stream.concat(
                                found.plan().pools().stream().map(Group::of),
                                found.spec().externalNodes().entrySet().stream()
                                        .map(hosts -> of(hosts.getKey(), hosts.getValue())))),
                Group::name);
    }

    private static Group of(Pool pool) {
        Optional<InstanceType> type = pool.group().map(NodeGroupPlan::type);
        var one = new Hardware(
                1,
                pool.accelerator().map(Pool.Accelerator::count).orElse(0L),
                type.map(known -> (long) known.vcpus())
                        .orElse((pool.nodes().allocatable().get(Resources.CPU) + 999) / 1000),
                new Money(type.flatMap(Prices::perHour)));
        return new Group(
                pool.name(),
                type.map(InstanceType::name).orElse("existing"),
                one.times(pool.nodes().size()),
                one.times(pool.nodes().least()),
                pool.spec().capacity().target());
    }

    private static Group of(String name, ExternalNodesSpec hosts) {
        var one = new Hardware(
                1, hosts.accelerator().map(ExternalNodesSpec.Devices::count).orElse(0), hosts.cpus(), Money.UNKNOWN);
        Hardware all = one.times(hosts.names().names().size());
        return new Group(name, "bare metal", all, all, Optional.empty());
    }
}
