"""The keeper: a loop that brings Slurm's own state to what the stack says, and removes only what it made."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import associations
import drains
import quotas
import records
import room
import rotation
import scaling
import tending
from commands import CommandError, Result, run
from kube import Kube
from ledger import Ledger
from pods import ADMITTED
from slurm import Slurm

CONF = Path("/run/slurm/conf/slurm.conf")
READY = Path("/tmp/ready")
PAUSE_SECONDS = 4
READING = ("show", "squeue")


class Sackd:
    """Fetches slurm.conf from the controller, and signs our requests with the cluster's key."""

    def __init__(self, controller: str) -> None:
        self._command = ["sackd", "-D", "--conf-server", controller]
        self._process: subprocess.Popen[bytes] | None = None

    def ensure(self, marker: str = "") -> None:
        """Starts it anew unless it runs with a slurm.conf that has the marker."""
        if self._process and self._process.poll() is None and CONF.exists() and marker in CONF.read_text():
            return
        if self._process:
            self._process.kill()
            self._process.wait()
        CONF.unlink(missing_ok=True)
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for _ in range(10):
            time.sleep(0.5)
            if CONF.exists():
                time.sleep(0.5)
                return
        raise CommandError(f"the controller at {self._command[-1]} does not answer")


def logged(command: Sequence[str]) -> Result:
    result = run(command, seconds=30)
    if result.status == 0 and not set(READING) & set(command):
        print(*command, flush=True)
    return result


def one_pass(kube: Kube, slurm: Slurm, sackd: Sackd, ledger: Ledger, demand: scaling.Signal) -> None:
    if ledger.next_keys:
        store(kube, ledger)
        rotation.swap(kube, ledger)
        return
    wanted = kube.wanted()
    sackd.ensure()
    settings = slurm.settings()
    loaded = wanted.marker in settings.get("PrEpParameters", "")
    everyone = kube.pods()
    pods = [pod for pod in everyone if pod.node_set]
    if loaded:
        sackd.ensure(wanted.marker)
    else:
        kube.nudge([pod for pod in everyone if pod.app == "slurmctld"])

    found, node_sets = slurm.records(), kube.node_sets()
    demand.offer(scaling.measure(kube, slurm, wanted, pods, node_sets, found, settings["AccountingStorageEnforce"]))
    scaling.pin_fixed(kube, wanted, ledger)
    notes = room.keep(slurm, wanted, ledger, pods, found) if loaded else []
    drains.observe(ledger, pods, found, wanted.scripts, int(time.time() // 86400))
    if loaded:
        drains.lift_mended(slurm, ledger, pods, found, wanted.scripts)
    if ledger.drains:
        # Before a record goes, with the only other copy of its drain.
        store(kube, ledger)
    renewal = records.renew(slurm, wanted, ledger, pods, found, loaded)
    found = {name: record for name, record in found.items() if name not in renewal.deleted}
    if loaded:
        notes += room.reserve_ends(slurm, wanted, ledger, pods, found, time.time())
    drains.restore(slurm, ledger, pods, found)
    # A worker of a Capacity Block takes no job until it is in the reservation.
    ending = {pool.node_set for pool in wanted.pools.values() if pool.closes}
    kube.annotate_pods(
        ADMITTED,
        [(pod, "drained" if pod.host in ledger.drains or pod.node_set in ending else "yes") for pod in renewal.admit],
    )
    notes += renewal.notes + records.prune(slurm, kube.namespace, ledger, pods, node_sets, found)
    notes += tending.nodes(kube, slurm, wanted, ledger, pods, node_sets, found)
    records.cap_default_memory(slurm, wanted, ledger, found)

    # Also before the new settings are loaded, so that nobody lacks an association once Slurm demands one.
    if wanted.accounting and "slurmdbd" in settings.get("AccountingStorageType", ""):
        quotas.add_qos(slurm, wanted, ledger)
        if loaded or quotas.are_counted(wanted, settings["AccountingStorageTRES"]):
            quotas.apply(slurm, wanted, ledger, settings["ClusterName"])
        notes += associations.reconcile(slurm, wanted, ledger, settings["ClusterName"])
        notes += quotas.remove_qos(slurm, wanted, ledger)
    ledger.notes = notes
    ledger.waits_for = tending.keys(kube, slurm, wanted, ledger, everyone) if loaded else ""
    ledger.settled = wanted.digest if loaded and not ledger.waits_for else ""
    ledger.trouble = "" if loaded else "slurmctld has not loaded the new settings"


def store(kube: Kube, ledger: Ledger) -> None:
    if kube.ledger() != ledger:
        kube.save(ledger)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    kube, slurm, sackd = Kube(os.environ["NAMESPACE"]), Slurm(logged), Sackd(os.environ["CONTROLLER"])
    ledger, demand = kube.ledger(), scaling.Signal()
    if "DEMAND_PORT" in os.environ:
        demand.serve(("", int(os.environ["DEMAND_PORT"])))
    while True:
        began, before = time.monotonic(), ledger.trouble
        try:
            one_pass(kube, slurm, sackd, ledger, demand)
        except CommandError as error:
            ledger.trouble = str(error)
        if ledger.trouble != before:
            print(ledger.trouble or "Slurm is as the stack says.", flush=True)
        try:
            store(kube, ledger)
            READY.touch()
        except CommandError as error:
            print(f"Could not save the ledger: {error}", flush=True)
        # A large cluster gets longer pauses, so that we stay a small part of its load.
        time.sleep(max(PAUSE_SECONDS, 0 if ledger.trouble else time.monotonic() - began))


if __name__ == "__main__":
    main()
