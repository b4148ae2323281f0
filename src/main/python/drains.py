"""
Carries a drain across a worker's restart.

The operator writes its own reason over a drain when it rolls a busy worker, and lifts every drain that has its reason.
A deleted record takes its drain with it. A drain belongs to the machine: it goes to whichever worker runs there next.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ledger import Drain, Ledger
from pods import Pod
from slurm import Record, Slurm

OPERATORS = "slurm-operator:"
PLACEHOLDER = "slurmstack-drain-follows"
"""The reason with which a worker on a drained machine registers. The real one must not pass through its shell."""

MENDED_BY_A_RESTART = ("Not responding", "Node unexpectedly rebooted")
FAILED_A_CHECK = ("Health check ", "Active health check ")
FROM_A_SCRIPT = ("Prolog error", "Epilog error", *FAILED_A_CHECK)
KEPT_DAYS = 30


def is_held(record: Record) -> bool:
    """Whether a person or a check has taken the node out of service."""
    return (
        bool(record.state & {"DRAIN", "DOWN", "FAIL"})
        and not record.invalid
        and record.reason not in ("", PLACEHOLDER)
        and not record.reason.startswith((OPERATORS, *MENDED_BY_A_RESTART))
    )


def observe(ledger: Ledger, pods: Sequence[Pod], records: Mapping[str, Record], scripts: str, day: int) -> None:
    """Notes the drains that have begun, and forgets those that someone has lifted."""
    on_host = {pod.host: pod for pod in pods if pod.host}
    hosts = {pod.worker: pod.host for pod in pods} | {name: known.host for name, known in ledger.workers.items()}
    for name, record in records.items():
        host = hosts.get(name, "")
        pod, drain = on_host.get(host), ledger.drains.get(host)
        uid = pod.uid if pod and pod.worker == name else ""
        if host and is_held(record) and (uid or not drain):
            since = drain.scripts if drain and drain.reason == record.reason else scripts
            ledger.drains[host] = Drain(record.reason, uid, since, day)
        elif drain and pod and uid and drain.pod == uid:
            if record.reason or record.invalid or pod.leaving:
                ledger.drains[host] = replace(drain, hidden=True)
            elif not drain.hidden:
                del ledger.drains[host]
    ledger.drains = {
        host: replace(drain, day=day) if host in on_host else drain
        for host, drain in ledger.drains.items()
        if host in on_host or day - drain.day < KEPT_DAYS
    }


def restore(slurm: Slurm, ledger: Ledger, pods: Sequence[Pod], records: Mapping[str, Record]) -> None:
    for pod in pods:
        record, drain = records.get(pod.worker), ledger.drains.get(pod.host)
        if not record or pod.leaving or record.invalid:
            continue
        if drain is None:
            if record.reason == PLACEHOLDER:
                slurm.attempt("scontrol", "update", f"NodeName={pod.worker}", "State=UNDRAIN")
        # A node that is only down would return to service as its worker registers.
        elif not (is_held(record) and ("DRAIN" in record.state or pod.admitted)) and not _is_being_rolled(pod, record):
            slurm.ask("scontrol", "update", f"NodeName={pod.worker}", "State=DRAIN", f'Reason="{drain.reason}"')


def _is_being_rolled(pod: Pod, record: Record) -> bool:
    """The operator would write its reason again at once, and the node is drained meanwhile."""
    return pod.cordoned and "DRAIN" in record.state and record.reason.startswith(OPERATORS)


def lift_mended(slurm: Slurm, ledger: Ledger, pods: Sequence[Pod], records: Mapping[str, Record], scripts: str) -> None:
    """A prolog or epilog that has been edited since it drained a node gets another try there."""
    for pod in pods:
        drain = ledger.drains.get(pod.host)
        if drain and drain.reason.startswith(FROM_A_SCRIPT) and drain.scripts != scripts:
            if pod.worker in records and records[pod.worker].reason == drain.reason:
                slurm.ask("scontrol", "update", f"NodeName={pod.worker}", "State=UNDRAIN")
            del ledger.drains[pod.host]
