"""Ends the jobs that have kept a change waiting for longer than the stack's `changes.deadline`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ledger import Ledger
from pods import NodeSet, Pod
from slurm import Record, Slurm
from wanted import Wanted


def held_up(
    wanted: Wanted, pods: Sequence[Pod], node_sets: Mapping[str, NodeSet], moving: Collection[str]
) -> list[Pod]:
    """Those that are drained for an edit of the stack. Not for a person's cordon, and not because a queue is short."""
    sizes = Counter(pod.node_set for pod in pods if not pod.leaving)
    most = {pool.node_set: pool.most for pool in wanted.pools.values()}
    return [
        pod
        for pod in pods
        if (pod.cordoned or pod.host in moving) and pod.node_set in most and pod.node_set in node_sets
        if pod.host in moving
        or sizes[pod.node_set] > most[pod.node_set]
        or (node_sets[pod.node_set].rolls and pod.revision != node_sets[pod.node_set].revision)
    ]


def enforce(
    slurm: Slurm, wanted: Wanted, ledger: Ledger, awaited: Collection[str], records: Mapping[str, Record], now: float
) -> None:
    """`awaited` names the workers that a change waits for. Their time runs only while a deadline is set."""
    busy = [name for name in awaited if wanted.deadline is not None and name in records and records[name].busy]
    ledger.awaited = {name: ledger.awaited.get(name, int(now)) for name in busy}
    overdue = [name for name, since in ledger.awaited.items() if now - since >= (wanted.deadline or 0)]
    if overdue:
        listed = slurm.ask(
            *("squeue", "--all", "--noheader", "--states=RUNNING,SUSPENDED", "--format=%i"),
            "--nodelist=" + ",".join(overdue),
        )
        for job in listed.split():
            # Only a batch job that allows it can be requeued.
            if slurm.attempt("scontrol", "requeue", job):
                slurm.attempt("scancel", job)
