package dev.slurmstack.diff;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;

/** How much hardware a pool or a stack has, and what it costs. */
public record Hardware(long nodes, long accelerators, long vcpus, Money cost) {
    static final Hardware NONE = new Hardware(0, 0, 0, Money.ZERO);

    Hardware plus(Hardware other) {
        return new Hardware(
                nodes + other.nodes, accelerators + other.accelerators, vcpus + other.vcpus, cost.plus(other.cost));
    }

    Hardware times(int factor) {
        return new Hardware(nodes * factor, accelerators * factor, vcpus * factor, cost.times(factor));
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

    /** With the other's cost, where that is more. */
    Hardware costingAtLeast(Hardware other) {
        boolean less = cost.plus(other.cost.times(-1))
                .hourly()
                .filter(difference -> difference.signum() < 0)
                .isPresent();
        return less ? new Hardware(nodes, accelerators, vcpus, other.cost) : this;
    }
}
