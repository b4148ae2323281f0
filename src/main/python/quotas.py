"""Brings accounts and QOS to the stack file. Only the fields that the file gives, or once gave, are ours to set."""

from collections.abc import Mapping, Sequence

from ledger import Ledger
from slurm import Slurm
from wanted import Wanted

Fields = Mapping[str, str]
"""By sacctmgr's name. One resource of a limit is a field of its own, such as GrpTRES=cpu."""

ACCOUNT_COLUMNS = {
    "Parent": "ParentName",
    "Fairshare": "Share",
    "GrpJobs": "GrpJobs",
    "GrpTRES": "GrpTRES",
    "QOS": "QOS",
    "DefaultQOS": "DefaultQOS",
}
QOS_COLUMNS = ("Priority", "MaxWall", "MaxJobsPerUser", "MaxTRESPerUser", "Preempt", "PreemptMode", "GraceTime")
CLEARED = {"Parent": "root", "Fairshare": "1", "QOS": "", "Preempt": "", "PreemptMode": "cluster", "GraceTime": "0"}
"""What takes a field back, where -1 does not."""
SECONDS_IN_UNIT = {"MaxWall": 60, "GraceTime": 1}


def add_qos(slurm: Slurm, wanted: Wanted, ledger: Ledger) -> None:
    """It cannot wait for the new settings: slurmctld refuses a partition whose QOS is missing."""
    held = {row[0] for row in slurm.rows("qos", "format=Name")} if wanted.qos else set()
    if missing := [name for name in wanted.qos if name not in held]:
        ledger.qos = sorted({*ledger.qos, *missing})
        slurm.change("add", "qos", "name=" + ",".join(missing))


def are_counted(wanted: Wanted, counted: str) -> bool:
    """Whether the database knows every resource that has a cap. New accelerators need the new settings first."""
    keys = [key for fields in (*wanted.accounts.values(), *wanted.qos.values()) for key in fields]
    return {key.partition("=")[2] for key in keys if "=" in key} <= set(counted.split(","))


def apply(slurm: Slurm, wanted: Wanted, ledger: Ledger, cluster: str) -> None:
    """Before the users are added, so that a user does not join a new account that lacks its cap."""
    if wanted.accounts or wanted.qos or ledger.fields:
        _apply_qos(slurm, wanted, ledger)
        _apply_accounts(slurm, wanted, ledger, cluster)


def _apply_qos(slurm: Slurm, wanted: Wanted, ledger: Ledger) -> None:
    held = _read(slurm.rows("qos", "format=Name," + ",".join(QOS_COLUMNS)), QOS_COLUMNS)
    edits = _edits("qos", wanted.qos, held, ledger)
    # Two that swap roles would preempt each other for a moment, and Slurm refuses that.
    for name, fields in edits.items():
        if "Preempt" in fields and held.get(name, {}).get("Preempt"):
            slurm.change("modify", "qos", "where", f"name={name}", "set", "Preempt=")
    for name, fields in edits.items():
        _set(slurm, ["qos", "where", f"name={name}"], fields)
    _own("qos", wanted.qos, ledger)


def _apply_accounts(slurm: Slurm, wanted: Wanted, ledger: Ledger, cluster: str) -> None:
    columns = "format=User,Account," + ",".join(ACCOUNT_COLUMNS.values())
    rows = slurm.rows("associations", "WOPLimits", f"cluster={cluster}", columns)
    held = _read([row[1:] for row in rows if not row[0]], list(ACCOUNT_COLUMNS))
    missing = [name for name in wanted.accounts if name not in held]
    ledger.accounts = sorted({*ledger.accounts, *missing})
    if missing:
        slurm.change("add", "account", "name=" + ",".join(missing), f"cluster={cluster}")
    for name, fields in _edits("account", wanted.accounts, held, ledger).items():
        if "QOS" in fields or "DefaultQOS" in fields:
            # Slurm refuses a list that lacks the default, so the two go together.
            fields |= {key: wanted.accounts.get(name, {}).get(key, _cleared(key)) for key in ("QOS", "DefaultQOS")}
        where = ["account", "where", f"name={name}", f"cluster={cluster}"]
        if "Parent" in fields:
            _set(slurm, where, {"Parent": fields.pop("Parent")})
        _set(slurm, where, fields)
    _own("account", wanted.accounts, ledger)


def _edits(
    kind: str, wanted: Mapping[str, Fields], held: Mapping[str, Fields], ledger: Ledger
) -> dict[str, dict[str, str]]:
    """In the order of what is wanted. What it will set is noted as ours first, in case the pass fails."""
    edits = {}
    for name in [*wanted, *(name for name in held if name not in wanted)]:
        given, found = wanted.get(name, {}), held.get(name, {})
        ours = ledger.fields.get(f"{kind} {name}", [])
        edits[name] = {key: _cleared(key) for key in ours if key not in given and found.get(key)} | {
            key: value for key, value in given.items() if found.get(key) != value
        }
        if given:
            ledger.fields[f"{kind} {name}"] = sorted({*ours, *given})
    return edits


def _own(kind: str, wanted: Mapping[str, Fields], ledger: Ledger) -> None:
    others = {key: fields for key, fields in ledger.fields.items() if not key.startswith(kind + " ")}
    ledger.fields = others | {f"{kind} {name}": sorted(fields) for name, fields in wanted.items() if fields}


def _cleared(key: str) -> str:
    return CLEARED.get(key, "-1")


def _set(slurm: Slurm, where: Sequence[str], fields: Fields) -> None:
    if fields:
        slurm.change("modify", *where, "set", *(f"{key}={value}" for key, value in fields.items()))


def _read(rows: Sequence[Sequence[str]], keys: Sequence[str]) -> dict[str, Fields]:
    """In the form in which the fields are set."""
    found: dict[str, Fields] = {}
    for name, *values in rows:
        fields: dict[str, str] = {}
        for key, value in zip(keys, values, strict=True):
            if "TRES" in key:
                fields |= dict(f"{key}={part}".rsplit("=", 1) for part in value.split(",") if part)
            elif value and key in SECONDS_IN_UNIT:
                parts = reversed([int(part) for part in value.replace("-", ":").split(":")])
                seconds = sum(part * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False))
                fields[key] = str(seconds // SECONDS_IN_UNIT[key])
            else:
                fields[key] = ",".join(sorted(value.split(",")))
        found[name] = fields
    return found


def remove_qos(slurm: Slurm, wanted: Wanted, ledger: Ledger) -> list[str]:
    """Those that we made and the file no longer has. Says which must stay for now."""
    gone = [name for name in ledger.qos if name not in wanted.qos]
    if not gone:
        return []
    held = {row[0] for row in slurm.rows("qos", "format=Name")}
    jobs = slurm.ask("squeue", "--all", "--noheader", "--Format=QOS:|").replace("|", "").split()
    # slurmctld does not start with a partition whose QOS is missing.
    named = {settings.get("QoS"): partition for partition, settings in slurm.partitions().items()}
    notes = []
    for name in gone:
        if name in jobs:
            reason = f"its jobs have ended or are cancelled: see `squeue --qos={name}`"
        elif name in named:
            reason = f"the partition {named[name]} no longer names it"
        elif name in held and (refusal := slurm.attempt("sacctmgr", "--immediate", "delete", "qos", f"name={name}")):
            reason = f"Slurm lets it go: {refusal}"
        else:
            ledger.qos.remove(name)
            continue
        notes.append(f"The QOS {name} stays until {reason}")
    return notes
