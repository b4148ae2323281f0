"""Judges one pool: whether its workers are as the stack says, on their way, or held up by something unrelated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from drains import OPERATORS, PLACEHOLDER, is_held
from findings import Failed, Finding, Note, Wait
from ledger import Ledger
from pods import NodeSet, Pod
from slurm import Record

MINUTE = 60
OPERATOR_SECONDS = 3 * MINUTE
START_SECONDS = 32 * MINUTE
"""A little more than the startup probe gives an init script."""
NODE_SECONDS = 10 * MINUTE
"""An autoscaler or a device plugin may still be at work."""
JOIN_SECONDS = 100
RESTART_SECONDS = MINUTE


@dataclass(frozen=True)
class View:
    records: Mapping[str, Record]
    ledger: Ledger
    causes: Mapping[str, str]
    """By pod, why it can never start."""
    now: float


def judge(node_set: NodeSet, pods: Sequence[Pod], view: View) -> list[Finding]:
    name = node_set.name
    if not node_set.observed:
        return [Wait(name, OPERATOR_SECONDS, f"the operator has not acted on {name}", name)]
    current = [pod for pod in pods if pod.revision == node_set.revision and not pod.leaving and not pod.lost]
    ran = {known.revision for known in view.ledger.workers.values() if known.node_set == name}
    proven = node_set.revision in ran and any(pod.ready for pod in pods)
    findings = [found for pod in current for found in _current(pod, node_set.revision in ran, proven, view)]
    findings += [Note(f"{pod.worker} is down: its Node {pod.host} does not answer.") for pod in pods if pod.lost]
    findings += [
        Wait(pod.uid, NODE_SECONDS, f"{pod.worker} is stopping", pod.name)
        for pod in pods
        if pod.leaving and not pod.lost
    ]
    if len(pods) < node_set.replicas:
        findings.append(Wait(name, OPERATOR_SECONDS, f"{name} has {len(pods)} of {node_set.replicas} pods", name))
    moving = any(not isinstance(found, Note) for found in findings)
    return findings + _going(node_set, pods, moving, view)


def judge_scaling(node_set: NodeSet, pods: Sequence[Pod], view: View, least: int, woken: bool) -> list[Finding]:
    """Workers beyond the pool's least come and go with the queue, and are waited for only to prove their pod."""
    here = sorted((pod for pod in pods if not pod.leaving), key=lambda pod: (not pod.ready, not pod.host, pod.created))
    needed = max(least, woken)
    counted = [pod for index, pod in enumerate(here) if index < needed or pod.ready or pod.name in view.causes]
    if woken and not least and here and all(pod.unschedulable for pod in here):
        text = f"{node_set.name} was not tried with a worker, because no node came: {here[0].unschedulable}"
        return [Wait(node_set.name + "/woken", NODE_SECONDS, text, excusable=True)]
    return judge(replace(node_set, replicas=max(needed, len(counted))), counted, view)


def _current(pod: Pod, revision_ran: bool, proven: bool, view: View) -> list[Finding]:
    """A worker that has joined before blocks nothing, once another has shown that the revision works."""
    known, record = view.ledger.workers.get(pod.worker), view.records.get(pod.worker)
    veteran = known is not None and (known.revision != "" or record is not None) and revision_ran
    unchanged = known is not None and known.revision == pod.revision
    if cause := view.causes.get(pod.name):
        text = f"{pod.worker} cannot start: {cause}"
        return [Note(text) if veteran and proven else Failed(text)]
    if pod.unschedulable:
        text = f"{pod.worker} has no Node: {pod.unschedulable}"
        return [Note(text) if veteran else Wait(pod.uid + "/node", NODE_SECONDS, text)]
    if record and record.invalid:
        text = f"Slurm takes {pod.worker} for invalid: {record.reason}"
        return [Note(text) if unchanged and proven else Wait(pod.uid + "/valid", 20, text)]
    if pod.ready and record and (record.answers or is_held(record)):
        return _joined(pod, record)
    if unchanged and proven and view.now - pod.created > RESTART_SECONDS:
        return [Note(f"{pod.worker} is down: {(record and record.reason) or 'its pod is not ready'}.")]
    if pod.ready:
        return [Wait(pod.uid + "/join", JOIN_SECONDS, f"{pod.worker} runs and has not joined Slurm", pod.name)]
    return [Wait(pod.uid, START_SECONDS, f"{pod.worker} is starting", pod.name)]


def _joined(pod: Pod, record: Record) -> list[Finding]:
    if not record.state & {"DRAIN", "DOWN", "FAIL"}:
        return []
    text = f"{pod.worker} is {'down' if 'DOWN' in record.state else 'drained'}: {record.reason}"
    passing = record.reason == PLACEHOLDER or (record.reason.startswith(OPERATORS) and not pod.cordoned)
    return [Wait(pod.uid + "/undrain", OPERATOR_SECONDS, text) if passing else Note(text)]


def _going(node_set: NodeSet, pods: Sequence[Pod], moving: bool, view: View) -> list[Finding]:
    """The workers that are to be restarted or removed."""
    staying = [pod for pod in pods if not pod.leaving and not pod.lost]
    old = [pod for pod in staying if pod.revision != node_set.revision]
    busy = [pod for pod in staying if pod.worker in view.records and view.records[pod.worker].busy]
    draining = [pod for pod in busy if pod.cordoned]
    surplus = len(staying) - node_set.replicas
    if surplus > len(draining):
        return [Wait(f"{node_set.name}/{surplus}", OPERATOR_SECONDS, f"{node_set.name} is shrinking", node_set.name)]
    notes: list[Finding] = [Note(f"Waiting for jobs before they are removed: {_names(draining)}.")] * (surplus > 0)
    if old and not node_set.rolls:
        return [*notes, Note(f"Not restarted, as the update strategy says: {_names(old)}.")]
    working = {pod.uid for pod in busy}
    idle = [pod for pod in old if pod.uid not in working]
    # The operator takes idle workers first, unless a shrink keeps it from rolling at all.
    if idle and surplus <= 0:
        away = [pod for pod in pods if pod.lost or not pod.ready]
        why = f", and waits for {_names(away)} to be available" if away else ""
        seconds = START_SECONDS if moving else OPERATOR_SECONDS
        key = f"{node_set.name}/{len(old)}/{moving}"
        return [Wait(key, seconds, f"the operator has yet to restart {_names(idle)}{why}", node_set.name)]
    if old:
        untried = "" if len(old) < len(staying) else " No worker has run the change yet."
        notes.append(Note(f"Waiting for jobs before they restart with the change: {_names(old)}.{untried}"))
    return notes


def _names(pods: Sequence[Pod]) -> str:
    names = sorted((pod.worker for pod in pods), key=lambda name: (len(name), name))
    return ", ".join(names[:12]) + (f" and {len(names) - 12} more" if len(names) > 12 else "")
