"""How many workers each pool needs for its jobs. KEDA and the HPA do the scaling."""

import math
from collections.abc import Mapping, Sequence

from drains import is_held
from jobs import Job
from limits import Limits
from pods import Pod
from slurm import Record
from wanted import Pool

SLACK = 1e-9


class Shelf:
    """The workers that one pool must add for waiting jobs, packed as Slurm would pack them."""

    def __init__(self, pool: Pool, busy: int) -> None:
        self.pool = pool
        self.busy = busy
        self.added = 0
        self.full = False
        self._free: list[float] = []
        """The share that is left of each added worker that is not full."""

    def _share(self, job: Job) -> float:
        """Of each of its nodes. More than 1 if they are too small."""
        pool = self.pool
        each = {name: amount / job.nodes for name, amount in job.asks.items()}
        if any(name.startswith("gres/") and name != f"gres/{pool.gres}" for name in each):
            return math.inf
        share = max(
            math.ceil(each.get("cpu", 1) / pool.threads) * pool.threads / pool.cpus,
            each.get("mem", 0) / pool.memory,
            math.ceil(each.get(f"gres/{pool.gres}", 0)) / max(1, pool.devices),
        )
        return max(share, 1) if job.exclusive else share

    def fits(self, job: Job) -> bool:
        # In a Capacity Block such a job may be cut to the time that is left, and its nodes are paid for.
        if job.meets_maintenance and not self.pool.closes:
            return False
        # Slurm has taken the job for this pool's partition, so there it fits, whatever we make of its size.
        only_here = job.partitions == (self.pool.name,)
        return job.nodes <= self.pool.most and (only_here or self._share(job) <= 1 + SLACK)

    def put(self, job: Job) -> bool:
        """Nodes for a part of a job would stand idle. Slurm would keep them from later jobs, so those get none."""
        share = min(1, self._share(job))
        shared = [index for index, free in enumerate(self._free) if free + SLACK >= share][: job.nodes]
        new = job.nodes - len(shared)
        self.full = self.full or self.busy + self.added + new > self.pool.most
        if not self.full:
            for index in shared:
                self._free[index] -= share
            self.added += new
            self._free = [free for free in self._free + [1 - share] * new if free > SLACK]
        return not self.full


def _choices(job: Job, shelves: Sequence[Shelf]) -> list[tuple[Shelf, str]]:
    """Pools without accelerators first: they cost less."""
    named = job.features & {shelf.pool.name for shelf in shelves}
    found = [
        (shelf, partition)
        for partition in job.partitions
        for shelf in shelves
        if partition in shelf.pool.partitions and shelf.fits(job) and (not named or shelf.pool.name in named)
    ]
    return sorted(found, key=lambda choice: choice[0].pool.devices > 0)


def workers(
    pools: Sequence[Pool], pods: Sequence[Pod], records: Mapping[str, Record], jobs: Sequence[Job], limits: Limits
) -> dict[str, int]:
    shelves, out_of_service = [], {}
    for pool in pools:
        own = [(pod, records[pod.worker]) for pod in pods if pod.node_set == pool.node_set and pod.worker in records]
        shelves.append(Shelf(pool, sum(record.busy for _, record in own)))
        out_of_service[pool.name] = sum(
            not record.busy and (pod.lost or record.invalid or is_held(record) or pod.cordoned) for pod, record in own
        )
    for job in jobs:
        choices = _choices(job, shelves)
        for _ in range(job.copies):
            open_ones = [choice for choice in choices if not choice[0].full]
            if not open_ones or not limits.take(job, open_ones[0][1]):
                break
            for shelf, _ in open_ones:
                if shelf.put(job):
                    break
    needed = {}
    for shelf in shelves:
        # Some more take the place of broken ones. Not all, or a fault of every worker would fill the pool.
        spare = min(out_of_service[shelf.pool.name], max(2, shelf.pool.most // 10)) if shelf.added else 0
        needed[shelf.pool.name] = min(shelf.pool.most, shelf.busy + shelf.added + spare)
    return needed


def past_tolerance(needed: int, current: int, tolerance: float) -> int:
    """The HPA ignores a rise within its tolerance, and the job behind that rise would wait."""
    return max(needed, math.floor(current * (1 + tolerance) + SLACK) + 1) if needed > current else needed
