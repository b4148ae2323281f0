"""
Moves workers from a pool's earlier node group to its new one: idle ones first, a few at a time, and none with a job.

A cordon makes the operator drain the Node's worker in Slurm. Once that is empty its pod is deleted, and returns on a
Node of the new group.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cloud import Cloud
from hosts import ENDED, LEAVING, Host
from kube import Kube
from pods import Pod
from slurm import Record
from wanted import Pool

LIFTS_ITSELF = "Active checks are running"


@dataclass(frozen=True)
class Step:
    cordon: Sequence[Host] = ()
    restart: Sequence[Pod] = ()
    end: Sequence[Host] = ()


def next_step(pool: Pool, old: Sequence[Host], pods: Sequence[Pod], records: Mapping[str, Record], now: float) -> Step:
    if now < pool.opens:
        # The new group has no node before its Capacity Block starts, and the old nodes are paid for.
        return Step()
    own = [pod for pod in pods if pod.node_set == pool.node_set and not pod.gone]
    on = {pod.host: pod for pod in own}
    empty = [host for host in old if host.name not in on]
    if open_ones := [host for host in empty if not host.cordoned]:
        # First of all, or a worker would move to one of them.
        return Step(cordon=open_ones)

    def is_busy(host: Host) -> bool:
        return on[host.name].worker in records and records[on[host.name].worker].busy

    def takes_no_job(pod: Pod) -> bool:
        record = records.get(pod.worker)
        return not record or (bool(record.state & {"DRAIN", "DOWN"}) and record.reason != LIFTS_ITSELF)

    occupied = [host for host in old if host.name in on]
    going = [host for host in occupied if host.cordoned]
    emptied = [on[host.name] for host in going if not is_busy(host)]
    names = {host.name for host in old}
    # Workers that do not come up on the new Nodes hold back the rest.
    arriving = sum(not pod.ready and not pod.lost and pod.host not in names for pod in own)
    room = pool.at_once - arriving - len(emptied)
    idle = [host for host in occupied if not host.cordoned and not is_busy(host)]
    busy = [host for host in occupied if not host.cordoned and is_busy(host)]
    # One that waits for its job keeps no idle one from moving.
    chosen = idle[: max(0, room)] if idle else busy[: max(0, room - (len(going) - len(emptied)))]
    return Step(
        cordon=chosen,
        restart=[pod for pod in emptied if takes_no_job(pod) and not pod.leaving],
        end=[host for host in empty if ENDED not in host.marks and not pool.hosts_services],
    )


def take(kube: Kube, cloud: Cloud | None, step: Step) -> None:
    for host in step.cordon:
        kube.cordon(host, {LEAVING: "Its node group is being replaced. It goes once it has no job."})
    for pod in step.restart:
        kube.delete(pod)
    # Pulumi deletes the group only when all have moved, and an empty node costs as much as a busy one.
    for host in step.end:
        if cloud:
            cloud.terminate(host.instance, replace=False)
            kube.cordon(host, {ENDED: "true"})
