"""
Keeps each worker's record true to its pod.

slurmd defines a record only when its name is new, so one that has outlived a change must be deleted before the worker
starts. Each worker's pod waits for that, until we admit it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ledger import Ledger, Worker
from pods import NODE_SET_PREFIX, NodeSet, Pod
from slurm import Record, Slurm
from wanted import Wanted


@dataclass
class Renewal:
    admit: list[Pod] = field(default_factory=list)
    deleted: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def renew(
    slurm: Slurm, wanted: Wanted, ledger: Ledger, pods: Sequence[Pod], records: Mapping[str, Record], loaded: bool
) -> Renewal:
    """`loaded` says whether slurmctld has the wanted settings. A record that is made before then may be invalid."""
    done = Renewal()
    for pod in pods:
        record = records.get(pod.worker)
        if record and pod.worker not in ledger.workers:
            ledger.workers[pod.worker] = Worker(pod.node_set, pod.host)
        if pod.host and pod.shape and not pod.leaving and not pod.lost:
            _renew(slurm, pod, record, f"{pod.shape}/{wanted.layout}", ledger, loaded, done)
    return done


def _renew(
    slurm: Slurm, pod: Pod, record: Record | None, shape: str, ledger: Ledger, loaded: bool, done: Renewal
) -> None:
    known = ledger.workers.get(pod.worker, Worker(pod.node_set))
    fits = record is not None and known.shape == shape and (pod.admitted or not record.invalid)
    if not fits and not loaded:
        return
    refusal = ""
    if record and not fits:
        # The operator restarts a running worker that has no record. Slurm refuses to delete one that has a job.
        refusal = "it has jobs" if record.busy else slurm.attempt("scontrol", "delete", f"NodeName={pod.worker}")
        if refusal:
            done.notes.append(f"{pod.worker} keeps its earlier record in Slurm until that can be renewed: {refusal}.")
        else:
            done.deleted.add(pod.worker)
    joined = fits and pod.ready and record is not None and record.answers and not record.invalid
    ledger.workers[pod.worker] = Worker(
        pod.node_set, pod.host, known.shape if refusal else shape, pod.revision if joined else known.revision
    )
    if joined:
        ledger.proven[pod.node_set] = pod.revision
    if not pod.admitted:
        done.admit.append(pod)


def prune(
    slurm: Slurm,
    namespace: str,
    ledger: Ledger,
    pods: Sequence[Pod],
    node_sets: Mapping[str, NodeSet],
    records: Mapping[str, Record],
) -> list[str]:
    """Deletes the records of our workers that will not come back, and says which Slurm would not let go."""
    present = {pod.worker for pod in pods}
    sizes = Counter(pod.node_set for pod in pods)
    ours = {name: record.node_set for name, record in records.items() if record.namespace == namespace}
    ours.update({name: worker.node_set for name, worker in ledger.workers.items()})
    notes = []
    for name, owner in sorted(ours.items()):
        awaited = owner in node_sets and sizes[owner] < node_sets[owner].replicas
        if name in present or awaited or not owner.startswith(NODE_SET_PREFIX):
            continue
        dynamic = name in records and "DYNAMIC_NORM" in records[name].state
        refusal = slurm.attempt("scontrol", "delete", f"NodeName={name}") if dynamic else ""
        if refusal:
            notes.append(f"The record of the removed worker {name} stays for now: {refusal}.")
        else:
            ledger.workers.pop(name, None)
    return notes


def cap_default_memory(slurm: Slurm, wanted: Wanted, ledger: Ledger, records: Mapping[str, Record]) -> None:
    """A larger default is loaded before the workers have grown, and Slurm would refuse plain jobs until they have."""
    least: dict[str, int] = {}
    for record in records.values():
        for name in record.partitions if record.memory_per_cpu > 0 else ():
            least[name] = min(record.memory_per_cpu, least.get(name, record.memory_per_cpu))
    caps = {}
    for name, settings in slurm.partitions().items():
        derived = wanted.partitions[name].memory_per_cpu if name in wanted.partitions else 0
        current = settings.get("DefMemPerCPU")
        if not derived or current not in (str(derived), str(ledger.memory_caps.get(name))):
            continue
        cap = min(derived, least.get(name, derived))
        if str(cap) != current:
            slurm.ask("scontrol", "update", f"PartitionName={name}", f"DefMemPerCPU={cap}")
        if cap < derived:
            caps[name] = cap
    ledger.memory_caps = caps
