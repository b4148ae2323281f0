"""
Runs after the Slurm release and before the node groups, and ends the nodes that a smaller pool no longer has.

EKS would choose them itself, jobs or not. The operator drains the workers that go, idle ones first. Each instance that
it has emptied is ended by name, so that EKS finds nothing left to choose.
"""

import json
import os
from collections.abc import Mapping

from cloud import Cloud
from commands import CommandError
from hosts import LEAVING, POOL, Host
from kube import Kube
from pods import NODE_SET_PREFIX
from waiting import Pending, until_done


def _empty_ones(kube: Kube, pool: str, hosts: list[Host]) -> list[Host]:
    taken = {pod.host for pod in kube.pods() if pod.node_set == NODE_SET_PREFIX + pool and not pod.gone}
    return [host for host in hosts if host.name not in taken]


def shrink_group(kube: Kube, cloud: Cloud, pool: str, size: int, hosts: list[Host], known: set[str]) -> int:
    """How many instances the group still has too many. `known` are the instances of all the pool's Nodes."""
    group = next(filter(None, (cloud.group_of(host.instance) for host in hosts)), None)
    if group is None or group.desired <= size:
        return 0
    surplus = group.desired - size
    # An instance that never became a Node has no job.
    unjoined = sorted(group.instances - known)[:surplus]
    empty = _empty_ones(kube, pool, [host for host in hosts if host.instance in group.instances])
    chosen = sorted(empty, key=lambda host: not host.cordoned)[: surplus - len(unjoined)]
    for host in chosen:
        kube.cordon(host, {LEAVING: "Its pool is shrinking."})
    # A worker may have arrived before the cordon.
    ended = unjoined + [host.instance for host in _empty_ones(kube, pool, chosen)]
    for instance in ended:
        cloud.terminate(instance, replace=False)
    # One that was never launched needs no ending.
    return max(0, min(surplus, len(group.instances) - size) - len(ended))


def _restore(cloud: Cloud, host: Host, size: int) -> None:
    """After a shrink that gave up and was taken back, Pulumi does not know that the group has lost instances."""
    group = cloud.group_of(host.instance)
    # At 0, EKS has emptied it for the end of its Capacity Block.
    if group and 0 < group.desired < size:
        cloud.resize(group, size)


def look(kube: Kube, cloud: Cloud, sizes: Mapping[str, int], earlier: Mapping[str, int]) -> Pending | None:
    left: dict[str, int] = {}
    for pool, size in sizes.items():
        hosts = kube.hosts(f"{POOL}={pool}")
        for name in {host.group for host in hosts}:
            own = [host for host in hosts if host.group == name]
            if len(own) < size == earlier.get(pool) and name == max(host.group for host in hosts):
                _restore(cloud, own[0], size)
            elif max(len(own), earlier.get(pool, 0)) > size:
                left[pool] = left.get(pool, 0) + shrink_group(kube, cloud, pool, size, own, {h.instance for h in hosts})
    waiting = [NODE_SET_PREFIX + pool for pool, count in left.items() if count]
    if not waiting:
        return None
    draining = sorted(pod.worker for pod in kube.pods() if pod.node_set in waiting and pod.cordoned and not pod.leaving)
    if draining:
        return Pending("jobs still run on " + ", ".join(draining[:16]), patient=True)
    return Pending("the operator has yet to remove workers of " + ", ".join(waiting))


def main() -> None:
    kube, cloud = Kube(os.environ["NAMESPACE"]), Cloud.of_this_pod()
    if cloud is None:
        raise CommandError("the pod has no AUTO_SCALING_URL")
    until_done(
        lambda: look(kube, cloud, json.loads(os.environ["SIZES"]), kube.groups().sizes),
        "Only empty nodes were ended. Run `pulumi up` again when they have ended, or set `changes.deadline`.",
    )


if __name__ == "__main__":
    main()
