package dev.slurmstack.diff;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;

/** How much hardware a pool or a stack has, and what it costs. */
public record Capacity(long nodes, long accelerators, long vcpus, Money cost) {
    static final Capacity NONE = new Capacity(0, 0, 0, Money.ZERO);

    Capacity plus(Capacity other) {
        return new Capacity(
                nodes + other.nodes, accelerators + other.accelerators, vcpus + other.vcpus, cost.plus(other.cost));
    }

    Capacity times(int factor) {
        return new Capacity(nodes * factor, accelerators * factor, vcpus * factor, cost.times(factor));
    }

    ObjectNode toJson() {
        return Json.obj(
                "nodes",
                nodes,
                "accelerators",
                accelerators,
                "vcpus",
                vcpus,
                "usdPerHour",
                cost.toJson(1),
                "usdPerMonth",
                cost.toJson(Money.HOURS_A_MONTH));
    }
}
