"""Asks for a new machine in place of one that a health check has drained."""

from collections.abc import Mapping, Sequence

from cloud import Cloud
from drains import FAILED_A_CHECK
from hosts import REPLACE
from kube import Kube
from ledger import Ledger
from pods import Pod
from slurm import Record, Slurm
from wanted import Wanted

DAY_SECONDS = 24 * 3600


def _is_broken_and_empty(record: Record) -> bool:
    return record.reason.startswith(FAILED_A_CHECK) and not record.busy


def replace_broken(
    kube: Kube,
    slurm: Slurm,
    cloud: Cloud | None,
    wanted: Wanted,
    ledger: Ledger,
    pods: Sequence[Pod],
    records: Mapping[str, Record],
    now: float,
) -> list[str]:
    ledger.replaced = {
        name: recent
        for name, asked in ledger.replaced.items()
        if (recent := {pod: when for pod, when in asked.items() if now - when < DAY_SECONDS})
    }
    notes = []
    for pod in pods if wanted.replacements else ():
        record = records.get(pod.worker)
        if not record or not _is_broken_and_empty(record) or pod.leaving:
            continue
        # The record may still be that of the machine which the worker has left.
        if pod.worker not in ledger.workers or ledger.workers[pod.worker].host != pod.host or not pod.admitted:
            continue
        asked = ledger.replaced.setdefault(pod.node_set, {})
        if pod.uid not in asked and len(asked) >= wanted.replacements:
            notes.append(
                f"{pod.worker} is not replaced, because its pool has had {len(asked)} replacements within a day "
                f"(healthChecks.maxReplacements): {record.reason}"
            )
            continue
        host = kube.host(pod.host)
        # The check may have passed since this pass began, and a job may have started.
        if not _is_broken_and_empty(slurm.records().get(pod.worker, record)):
            continue
        asked.setdefault(pod.uid, int(now))
        kube.cordon(host, {REPLACE: record.reason})
        if cloud:
            cloud.terminate(host.instance, replace=True)
        print(f"Asked for a machine in place of {host.name}: {record.reason}", flush=True)
        kube.delete(pod)
    return notes
