"""The keeper's work on changes and repairs, which waits for jobs."""

import time
from collections.abc import Mapping, Sequence

import deadline
import moves
import repairs
import rotation
from cloud import Cloud
from commands import CommandError
from kube import Kube
from ledger import Ledger
from pods import NodeSet, Pod
from slurm import Record, Slurm
from wanted import Wanted


def nodes(
    kube: Kube,
    slurm: Slurm,
    wanted: Wanted,
    ledger: Ledger,
    pods: Sequence[Pod],
    node_sets: Mapping[str, NodeSet],
    records: Mapping[str, Record],
) -> list[str]:
    """Trouble with AWS is a note, so that it keeps nothing else from being done."""
    old, cloud, notes = kube.earlier_hosts(), Cloud.of_this_pod(), []
    for pool in wanted.pools.values():
        try:
            own = [host for host in old if host.pool == pool.name]
            moves.take(kube, cloud, moves.next_step(pool, own, pods, records, time.time()))
        except CommandError as error:
            notes.append(f"{pool.name}: a node of the earlier group was not ended: {error}")
    try:
        notes += repairs.replace_broken(kube, slurm, cloud, wanted, ledger, pods, records, time.time())
    except CommandError as error:
        notes.append(f"A broken node was not replaced: {error}")
    held = deadline.held_up(wanted, pods, node_sets, {host.name for host in old if host.cordoned})
    awaited = list(records) if ledger.waits_for else [pod.worker for pod in held]
    deadline.enforce(slurm, wanted, ledger, awaited, records, time.time())
    return notes


def keys(kube: Kube, slurm: Slurm, wanted: Wanted, ledger: Ledger, pods: Sequence[Pod]) -> str:
    """What a rotation of the keys waits for; empty if none is due."""
    if not rotation.is_due(kube, wanted):
        rotation.resume(slurm, ledger)
        return ""
    rotation.pause(slurm, ledger)
    records = slurm.records()
    if busy := sorted(name for name, record in records.items() if record.busy):
        return f"no job starts until the keys are replaced, which waits for the jobs on {', '.join(busy[:16])}"
    rotation.mark_stale(slurm, wanted, ledger, pods, records)
    return "the keys are being replaced"
