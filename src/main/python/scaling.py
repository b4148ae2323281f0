"""Offers each scaling pool's demand to KEDA."""

import json
import threading
import time
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import demand
import jobs
from kube import Kube
from ledger import Ledger
from limits import Limits
from pods import NodeSet, Pod
from slurm import Record, Slurm
from wanted import Wanted

FRESH_SECONDS = 60


class Signal:
    """Fails while the numbers are old. A pool then keeps its size, where a 0 would empty it."""

    def __init__(self) -> None:
        self._latest: tuple[float, Mapping[str, int]] = (0, {})

    def offer(self, workers: Mapping[str, int]) -> None:
        self._latest = (time.monotonic(), workers)

    def serve(self, address: tuple[str, int]) -> ThreadingHTTPServer:
        signal = self

        class Handler(BaseHTTPRequestHandler):
            timeout = 10

            def do_GET(self) -> None:
                (when, workers), pool = signal._latest, self.path.lstrip("/")
                if pool not in workers or time.monotonic() - when > FRESH_SECONDS:
                    self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
                    return
                self.send_response(HTTPStatus.OK)
                self.end_headers()
                self.wfile.write(json.dumps({"workers": workers[pool]}).encode())

            def log_message(self, *_: object) -> None:
                pass

        server = ThreadingHTTPServer(address, Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server


def measure(
    kube: Kube,
    slurm: Slurm,
    wanted: Wanted,
    pods: Sequence[Pod],
    node_sets: Mapping[str, NodeSet],
    records: Mapping[str, Record],
    enforced: str,
) -> dict[str, int]:
    """`enforced` is Slurm's AccountingStorageEnforce."""
    pools = [pool for pool in wanted.pools.values() if pool.scales and pool.node_set in node_sets]
    if not pools:
        return {}
    waiting = jobs.waiting(slurm, time.time())
    limits = Limits()
    if waiting and "limits" in enforced:
        limits = Limits(
            slurm.ask("scontrol", "--oneliner", "show", "assoc_mgr", "flags=assoc,qos"),
            {name: settings.get("QoS", "") for name, settings in slurm.partitions().items()},
        )
    needed = demand.workers(pools, pods, records, waiting, limits)
    for pool in pools:
        node_set = node_sets[pool.node_set]
        if node_set.awake_until > time.time():
            needed[pool.name] = max(1, needed[pool.name])
        if 0 < node_set.replicas < needed[pool.name]:
            tolerance = kube.tolerance(pool.node_set)
            needed[pool.name] = demand.past_tolerance(needed[pool.name], node_set.replicas, tolerance)
    return needed


def pin_fixed(kube: Kube, wanted: Wanted, ledger: Ledger) -> None:
    """
    Pulumi deletes a pool's scaler last, and until then it would undo the fixed size that Helm has set. It is only
    paused, because the edit may be taken back.
    """
    pinned = {}
    for name, pool in wanted.pools.items():
        size = None if pool.scales else pool.most
        if name in ledger.scalers and ledger.scalers[name] != size and not kube.pin_scaler(pool.node_set, size):
            continue
        if pool.scales or name in ledger.scalers:
            pinned[name] = size
    ledger.scalers = pinned
