"""
Tells Slurm of the workers that a pool could have, and of the time at which a Capacity Block ends.

Each missing worker has a hidden record in the state FUTURE. Slurm then queues a job that the whole pool could run, and
refuses one that it could not.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence

from ledger import Ledger
from pods import Pod
from slurm import Record, Slurm
from wanted import Pool, Wanted

PLACEHOLDER = re.compile(r"(?m)^NodeName=([a-z0-9-]+\.room[0-9a-f]{4}-\d+) ")
RESERVATION = "slurmstack-end-of-"
AT_ONCE = 500
LEAST_MINUTES = 10


def _shape(pool: Pool) -> list[str]:
    threads = pool.threads if pool.cpus % pool.threads == 0 else 1
    return [
        *(f"CPUs={pool.cpus}", "Sockets=1", f"CoresPerSocket={pool.cpus // threads}", f"ThreadsPerCore={threads}"),
        *(f"RealMemory={pool.memory}", f"Features={pool.name}", "State=FUTURE"),
        *([f"Gres={pool.gres}:{pool.devices}"] if pool.gres else []),
        *([f"Topology={pool.topology}"] if pool.topology else []),
    ]


def _lists(names: Sequence[str]) -> list[str]:
    return ["NodeName=" + ",".join(names[start : start + AT_ONCE]) for start in range(0, len(names), AT_ONCE)]


def keep(slurm: Slurm, wanted: Wanted, ledger: Ledger, pods: Sequence[Pod], records: Mapping[str, Record]) -> list[str]:
    """It must run before a worker's record is deleted, or a job of the pool's whole size is refused meanwhile."""
    if not wanted.room and not ledger.room:
        return []
    ledger.room = True
    surplus = set(PLACEHOLDER.findall(slurm.ask("scontrol", "--all", "--future", "--oneliner", "show", "nodes")))
    notes = []
    for pool in wanted.pools.values() if wanted.room else ():
        own = [pod for pod in pods if pod.node_set == pool.node_set and pod.admitted and not pod.leaving]
        missing = pool.most - sum(pod.worker in records for pod in own)
        # A record's shape cannot change, so its name has a digest of that.
        digest = hashlib.sha256(" ".join(_shape(pool)).encode()).hexdigest()[:4]
        names = [f"{pool.name}.room{digest}-{index}" for index in range(missing)]
        for new in _lists([name for name in names if name not in surplus]):
            if refusal := slurm.attempt("scontrol", "create", new, *_shape(pool)):
                notes.append(f"{pool.name}: Slurm may refuse jobs for which the pool has to grow: {refusal}.")
        surplus.difference_update(names)
    refusals = [slurm.attempt("scontrol", "delete", old) for old in _lists(sorted(surplus))]
    ledger.room = wanted.room or any(refusals)
    return notes


def reserve_ends(
    slurm: Slurm, wanted: Wanted, ledger: Ledger, pods: Sequence[Pod], records: Mapping[str, Record], now: float
) -> list[str]:
    """A reservation from the time at which EKS empties the pool keeps out each job that would run past it."""
    placed = {pod.node_set for pod in pods if pod.host and not pod.gone}
    ending = {
        RESERVATION + pool.name: pool
        for pool in wanted.pools.values()
        if pool.closes and (pool.node_set in placed or (pool.most and now < pool.closes))
    }
    if not ending and not ledger.reserved:
        return []
    existing = re.findall(r"(?m)^ReservationName=(\S+)", slurm.ask("scontrol", "--oneliner", "show", "reservations"))
    for name in existing:
        if name.startswith(RESERVATION) and name not in ending:
            slurm.ask("scontrol", "delete", f"ReservationName={name}")
    reserved, notes = {}, []
    for name, pool in ending.items():
        # A record that is made anew has left the reservation, and its worker has started again.
        workers = sorted(f"{node.name}@{node.started}" for node in records.values() if pool.name in node.partitions)
        reserved[name] = hashlib.sha256(f"{pool.closes} {workers}".encode()).hexdigest()[:12]
        due = now < pool.closes and (name not in existing or ledger.reserved.get(name) != reserved[name])
        if due and (refusal := _reserve(slurm, name, pool, name in existing, now)):
            reserved[name] = ""
            notes.append(f"{pool.name}: Slurm may start a job that outlasts its Capacity Block: {refusal}.")
    ledger.reserved = reserved
    _fit_unlimited_jobs(slurm, ledger, sorted({name for pool in ending.values() for name in pool.partitions}))
    return notes


def _reserve(slurm: Slurm, name: str, pool: Pool, exists: bool, now: float) -> str:
    return slurm.attempt(
        *("scontrol", "update" if exists else "create", f"ReservationName={name}", "Nodes=ALL"),
        *(f"PartitionName={pool.name}", f"StartTime=now+{pool.closes - now:.0f}", "Duration=infinite"),
        *("Users=root", "Flags=MAINT,IGNORE_JOBS,PART_NODES"),
    )


def _fit_unlimited_jobs(slurm: Slurm, ledger: Ledger, partitions: Sequence[str]) -> None:
    """A job with no time limit would never start. With a least time, Slurm gives it all the time that is left."""
    asked = (
        "squeue",
        "--all",
        "--noheader",
        "--states=PENDING",
        "--format=%F %l",
        "--partition=" + ",".join(partitions),
    )
    unlimited = set(re.findall(r"(?m)^(\d+) (?:UNLIMITED|NOT_SET)$", slurm.ask(*asked) if partitions else ""))
    for job in sorted(unlimited - set(ledger.shortened)):
        slurm.attempt("scontrol", "update", f"JobId={job}", f"TimeMin={LEAST_MINUTES}")
    ledger.shortened = sorted(unlimited)
