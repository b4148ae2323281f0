package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.ManagedNodes;
import java.time.Instant;

/** What the keeper and the gate know of each worker pool, as {@code wanted.py} reads it. */
record WantedPools(Site site, SlurmShare share) {
    ObjectNode toJson() {
        ObjectNode pools = obj();
        site.workers().forEach(pool -> pools.set(pool.name(), of(pool)));
        return Json.merge(obj("pools", pools, "room", site.tellsSlurmOfMissingWorkers()), share.wanted());
    }

    private ObjectNode of(Pool pool) {
        var partitions = new Partitions(site);
        Partitions.Shape shape = partitions.shape(pool);
        return obj(
                "least", pool.nodes().least(),
                "most", pool.nodes().size(),
                "cpus", shape.cpus(),
                "threads", pool.spec().instanceType().map(InstanceType::threadsPerCore),
                "memory", shape.memoryMi(),
                "gres", shape.gres(),
                "devices", shape.devices(),
                "partitions",
                        site.spec().partitionNames().stream()
                                .filter(name -> partitions.members(name).contains(pool.name()))
                                .toList(),
                "hostsServices", pool.hostsServices(),
                "opens", pool.spec().capacity().start().map(Instant::getEpochSecond),
                "closes",
                        pool.spec()
                                .capacity()
                                .end()
                                .map(end -> end.minus(ManagedNodes.BLOCK_EMPTIED_BEFORE)
                                        .getEpochSecond()));
    }
}
