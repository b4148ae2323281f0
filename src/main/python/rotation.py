"""
Replaces the Slurm and JWT keys when the stack's `keyGeneration` rises.

A daemon with the old key cannot talk to one with the new. So no job is started, those that run are waited for, and then
every pod restarts. The queue stays. Each step can be taken again after a restart of the keeper.
"""

import base64
import os
from collections.abc import Mapping, Sequence

from kube import KEEPER, Kube
from ledger import Ledger
from pods import Pod
from slurm import Record, Slurm
from wanted import Wanted

KEYS = {"slurm-auth-jwt": "jwt.key", "slurm-auth-slurm": "slurm.key"}
GENERATION = "slurmstack.dev/key-generation"
KEY_BYTES = 1024


def is_due(kube: Kube, wanted: Wanted) -> bool:
    """The Secret that is written last has the say."""
    return wanted.key_generation > 1 and wanted.key_generation > kube.generation_of("slurm-auth-slurm", GENERATION)


def pause(slurm: Slurm, ledger: Ledger) -> None:
    """Jobs can still be submitted, and none starts."""
    states = {name: settings["State"] for name, settings in slurm.partitions().items()}
    running = {name: state for name, state in states.items() if state in ("UP", "DRAIN")}
    ledger.paused.update(running)
    for name in running:
        slurm.ask("scontrol", "update", f"PartitionName={name}", "State=DOWN")


def resume(slurm: Slurm, ledger: Ledger) -> None:
    for name, state in ledger.paused.items():
        slurm.attempt("scontrol", "update", f"PartitionName={name}", f"State={state}")
    ledger.paused = {}


def mark_stale(
    slurm: Slurm, wanted: Wanted, ledger: Ledger, pods: Sequence[Pod], records: Mapping[str, Record]
) -> None:
    """Workers are marked down, so that the new controller gives no job to one that has yet to restart."""
    for pod in pods:
        if pod.worker in records and records[pod.worker].usable:
            reason = "Reason=slurm-operator: The keys are being replaced"
            slurm.ask("scontrol", "update", f"NodeName={pod.worker}", "State=DOWN", reason)
    ledger.stale = [pod.uid for pod in pods]
    ledger.next_keys = wanted.key_generation


def swap(kube: Kube, ledger: Ledger) -> None:
    """It needs no Slurm, which may be between its keys."""
    for secret, key in KEYS.items():
        if kube.generation_of(secret, GENERATION) < ledger.next_keys:
            ledger.stale = [pod.uid for pod in kube.pods()]
            data = {key: base64.b64encode(os.urandom(KEY_BYTES)).decode()}
            kube.patch(
                "secret", secret, {"metadata": {"annotations": {GENERATION: str(ledger.next_keys)}}, "data": data}
            )
    stale = [pod for pod in kube.pods() if pod.uid in ledger.stale and not pod.leaving]
    if stale:
        # It would keep its token, which the old key has signed.
        kube.restart_operator()
    for pod in sorted(stale, key=lambda pod: pod.app == KEEPER):
        kube.delete(pod)
    if not stale:
        ledger.stale, ledger.next_keys, ledger.waits_for = [], 0, ""
