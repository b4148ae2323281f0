"""The jobs that wait in Slurm's queue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from slurm import Slurm

FIELDS = (
    *("ArrayJobID", "ArrayTaskID", "State", "Partition", "NumNodes", "NumTasks", "tres-alloc", "tres-per-job"),
    *("tres-per-node", "tres-per-task", "Exclusive", "UserID", "Account", "QOS", "SubmitTime", "ReqNodes"),
    *("Reservation", "Reason", "Feature"),
)
"""Feature comes last, because only it may hold the separator."""
MEBIBYTES = {"": 1, "M": 1, "G": 2**10, "T": 2**20, "P": 2**30}
LACKS_NODES = re.compile(r"None|Resources|Priority|Nodes required|ReqNodeNotAvail|PartitionConfig")
UNSET = ("", "(null)", "N/A")
FIRST_LOOK_SECONDS = 5


@dataclass(frozen=True)
class Job:
    """One that more nodes would let start."""

    partitions: tuple[str, ...]
    nodes: int = 1
    asks: dict[str, float] = field(default_factory=dict)
    """Of all its nodes together, by Slurm's names: cpu, mem in MiB, gres/gpu."""
    exclusive: bool = False
    copies: int = 1
    """The tasks of an array that may run now."""
    uid: str = ""
    account: str = ""
    qos: str = ""
    features: frozenset[str] = frozenset()
    meets_maintenance: bool = False
    """Whether it would run into a reservation for that."""


def amounts(text: str) -> dict[str, float]:
    """Reads cpu=2,mem=4G, and gres/gpu:a100:4 as well. An accelerator's type is dropped."""
    found = {}
    for item in text.split(","):
        match = re.fullmatch(r"([a-z]+(?:/[\w-]+)?)(?::[A-Za-z][\w.-]*)?(?:[=:]([\d.]+)([MGTP]?))?", item)
        if match:
            found[match[1]] = float(match[2] or 1) * MEBIBYTES[match[3] or ""]
    return found


def count_tasks(ranges: str) -> int:
    """Of an array's list, such as 1-9:2,20."""
    parts = re.findall(r"(\d+)(?:-(\d+)(?::(\d+))?)?", ranges)
    return sum(len(range(int(first), int(last or first) + 1, int(step or 1))) for first, last, step in parts) or 1


def waiting(slurm: Slurm, now: float) -> list[Job]:
    """The most urgent first."""
    listed = slurm.ask(
        *("env", "SLURM_TIME_FORMAT=%s", "SLURM_BITSTR_LEN=0", "squeue", "--all", "--noheader", "--sort=-p,i"),
        *("--states=PENDING,RUNNING,CONFIGURING", "--Format=" + ",".join(f"{name}:|" for name in FIELDS)),
    )
    rows = [line[:-1].split("|", len(FIELDS) - 1) for line in listed.splitlines()]
    return list(_waiting([dict(zip(FIELDS, row, strict=True)) for row in rows if len(row) == len(FIELDS)], now))


def _waiting(rows: list[dict[str, str]], now: float) -> Iterator[Job]:
    running: dict[str, int] = {}
    for row in rows:
        running[row["ArrayJobID"]] = running.get(row["ArrayJobID"], 0) + (row["State"] != "PENDING")
    for row in rows:
        # Slurm may be about to start a new job beside one that runs.
        unseen = row["Reason"] == "None" and now - int(row["SubmitTime"]) < FIRST_LOOK_SECONDS
        bound = row["ReqNodes"] not in UNSET or row["Reservation"] not in UNSET
        if row["State"] == "PENDING" and LACKS_NODES.match(row["Reason"]) and not unseen and not bound:
            ranges, _, throttle = row["ArrayTaskID"].partition("%")
            copies = count_tasks(ranges)
            yield _job(row, min(copies, max(0, int(throttle) - running[row["ArrayJobID"]])) if throttle else copies)


def _job(row: dict[str, str], copies: int) -> Job:
    nodes = max(1, int(row["NumNodes"].split("-")[0]))
    asks = amounts(row["tres-alloc"]) | {"node": float(nodes)}
    tasks = int(row["NumTasks"]) if row["NumTasks"].isdigit() else 1
    # Without accounting, the accelerators stand only in these.
    for name, times in (("tres-per-job", 1), ("tres-per-node", nodes), ("tres-per-task", tasks)):
        for kind, amount in amounts(row[name]).items():
            if kind.startswith("gres/"):
                asks[kind] = max(asks.get(kind, 0), amount * times)
    return Job(
        partitions=tuple(row["Partition"].split(",")),
        nodes=nodes,
        asks=asks,
        exclusive=row["Exclusive"] not in ("NO", *UNSET),
        copies=copies,
        uid=row["UserID"],
        account=row["Account"],
        qos=row["QOS"],
        meets_maintenance="maintenance" in row["Reason"],
        features=frozenset(re.findall(r"[\w-]+", row["Feature"]) if row["Feature"] not in UNSET else ()),
    )
