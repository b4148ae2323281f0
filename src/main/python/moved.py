"""Keeps Pulumi from deleting a pool's earlier node group until the keeper has moved every worker off it."""

import os

from kube import Kube
from waiting import Pending, until_done


def look(kube: Kube) -> Pending | None:
    old = {host.name: host for host in kube.earlier_hosts()}
    if not old:
        return None
    workers = [pod for pod in kube.pods() if pod.node_set and not pod.gone]
    staying = [pod for pod in workers if pod.host in old]
    if not staying and all(host.cordoned for host in old.values()):
        return None
    sets = {pod.node_set for pod in staying}
    arriving = [pod for pod in workers if pod.node_set in sets and pod.host not in old and not pod.ready]
    if arriving:
        return Pending(f"{arriving[0].worker} is not ready on the new nodes: {arriving[0].unschedulable or 'starting'}")
    if draining := sorted(pod.worker for pod in staying if old[pod.host].cordoned):
        return Pending(f"{len(staying)} workers have yet to move, and jobs run on {', '.join(draining[:16])}", True)
    return Pending(f"the keeper has yet to move {len(staying)} workers. {kube.ledger().trouble}".strip(". "))


def main() -> None:
    kube = Kube(os.environ["NAMESPACE"])
    until_done(
        lambda: look(kube),
        "The move goes on by itself, and both node groups are billed meanwhile. Run `pulumi up` again to end it.",
    )


if __name__ == "__main__":
    main()
