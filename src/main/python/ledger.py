"""What the keeper remembers between passes and restarts. It is stored in the cluster, so keep old forms readable."""

import json
from dataclasses import asdict, dataclass, field


@dataclass(frozen=True)
class Worker:
    node_set: str
    host: str = ""
    """The Kubernetes Node for which its record was made."""
    shape: str = ""
    """A digest of all that its record was made from; empty if we do not know."""
    revision: str = ""
    """The last revision of its pod that joined Slurm."""


@dataclass(frozen=True)
class Drain:
    reason: str
    pod: str
    """The uid of the pod under which it was last seen."""
    scripts: str
    """The digest of the prologs and epilogs when it began."""
    day: int
    """The day on which its machine last had a worker."""
    hidden: bool = False
    """Whether the operator has written its own reason over it."""


@dataclass
class Ledger:
    workers: dict[str, Worker] = field(default_factory=dict)
    drains: dict[str, Drain] = field(default_factory=dict)
    """By Kubernetes Node, because it is the machine that is broken."""
    associations: list[str] = field(default_factory=list)
    """Those that are ours to remove, as user=account."""
    accounts: list[str] = field(default_factory=list)
    """Those that we made."""
    qos: list[str] = field(default_factory=list)
    """Those that we made."""
    fields: dict[str, list[str]] = field(default_factory=dict)
    """By account or QOS, those that we have set, and so take back when the file drops them."""
    memory_caps: dict[str, int] = field(default_factory=dict)
    proven: dict[str, str] = field(default_factory=dict)
    """By NodeSet, the last revision of which a worker has joined. A pool that scales may have no worker to show it."""
    scalers: dict[str, int | None] = field(default_factory=dict)
    """The pools that may have a scaler, each with the size at which we have paused it."""
    shortened: list[str] = field(default_factory=list)
    """The waiting jobs that we have allowed to end with their Capacity Block."""
    room: bool = False
    """Whether Slurm may hold records for missing workers."""
    reserved: dict[str, str] = field(default_factory=dict)
    """By reservation, a digest of its start and its workers."""
    awaited: dict[str, int] = field(default_factory=dict)
    """By worker, since when a change has waited for its jobs."""
    replaced: dict[str, dict[str, int]] = field(default_factory=dict)
    """By NodeSet and by the uid of a pod, when its machine was to be replaced."""
    paused: dict[str, str] = field(default_factory=dict)
    """The partitions that wait for new keys, each with the state that it had."""
    next_keys: int = 0
    """The generation of keys that is being put in place."""
    stale: list[str] = field(default_factory=list)
    """The uids of the pods that have the keys before those."""
    waits_for: str = ""
    """Why the stack is not applied yet, though nothing is wrong."""
    settled: str = ""
    """The digest of what was wanted, once a whole pass has applied it."""
    notes: list[str] = field(default_factory=list)
    """What that pass had to leave for later."""
    trouble: str = ""
    """Why the last pass was not whole."""

    @staticmethod
    def parse(text: str) -> "Ledger":
        stored = json.loads(text or "{}")
        stored["workers"] = {name: Worker(**fields) for name, fields in stored.get("workers", {}).items()}
        stored["drains"] = {name: Drain(**fields) for name, fields in stored.get("drains", {}).items()}
        return Ledger(**stored)

    def text(self) -> str:
        return json.dumps(asdict(self), sort_keys=True, separators=(",", ":"))
