"""Slurm's state, through its own commands."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from commands import Result


@dataclass(frozen=True)
class Record:
    """What slurmctld holds about one node."""

    name: str
    state: frozenset[str] = frozenset({"IDLE", "DYNAMIC_NORM"})
    reason: str = ""
    partitions: tuple[str, ...] = ()
    memory_per_cpu: int = 0
    started: int = 1
    """When its slurmd started; 0 if none has joined."""
    namespace: str = ""
    """This and the next are what the operator noted in the record's comment."""
    node_set: str = ""

    @property
    def busy(self) -> bool:
        return bool(self.state & {"ALLOCATED", "MIXED", "COMPLETING"})

    @property
    def invalid(self) -> bool:
        return "INVALID_REG" in self.state

    @property
    def answers(self) -> bool:
        return self.started > 0 and not self.state & {"DOWN", "NOT_RESPONDING", "UNKNOWN", "FUTURE", "POWERED_DOWN"}

    @property
    def usable(self) -> bool:
        return self.answers and not self.state & {"DRAIN", "FAIL", "INVALID_REG", "MAINTENANCE", "RESERVED"}

    @property
    def free(self) -> bool:
        """Nobody's job runs on it, and none is planned for it."""
        return self.usable and not self.busy and "PLANNED" not in self.state


@dataclass(frozen=True)
class Database:
    accounts: frozenset[str] = frozenset()
    associations: frozenset[tuple[str, str]] = frozenset()
    """Pairs of user and account."""
    defaults: frozenset[tuple[str, str]] = frozenset()
    parents: frozenset[str] = frozenset()
    """The accounts that have others below them."""


def read_record(node: Any) -> Record:
    try:
        noted = dict(json.loads(node.get("comment", "")))
    except (ValueError, TypeError):
        noted = {}
    return Record(
        name=node["name"],
        state=frozenset(node["state"]),
        reason=node.get("reason", ""),
        partitions=tuple(node.get("partitions", ())),
        memory_per_cpu=(node["real_memory"] - node["specialized_memory"]) // max(1, node["effective_cpus"]),
        started=node["slurmd_start_time"]["number"],
        namespace=noted.get("namespace", ""),
        node_set=noted.get("nodeSetName", ""),
    )


class Slurm:
    def __init__(self, run: Callable[[Sequence[str]], Result]) -> None:
        self._run = run

    def ask(self, *command: str) -> str:
        return self._run(command).checked()

    def attempt(self, *command: str) -> str:
        """Empty if it was done, and otherwise why not."""
        result = self._run(command)
        return "" if result.status == 0 else result.said or f"{command[0]} ended with status {result.status}"

    def change(self, *words: str) -> None:
        """sacctmgr fails when the database already is as it is told."""
        result = self._run(["sacctmgr", "--immediate", *words])
        if "Nothing modified" not in result.out + result.err or "rror" in result.err:
            result.checked()

    def rows(self, *what: str) -> list[list[str]]:
        return [
            line.split("|") for line in self.ask("sacctmgr", "--noheader", "--parsable2", "show", *what).splitlines()
        ]

    def settings(self) -> dict[str, str]:
        return dict(re.findall(r"(?m)^(\w+) += (.*)$", self.ask("scontrol", "show", "config")))

    def records(self) -> dict[str, Record]:
        nodes = json.loads(self.ask("scontrol", "--all", "--json=v0.0.44", "show", "nodes"))["nodes"]
        return {record.name: record for record in map(read_record, nodes)}

    def partitions(self) -> dict[str, dict[str, str]]:
        lines = self.ask("scontrol", "--all", "--oneliner", "show", "partition").splitlines()
        found = [dict(re.findall(r"(\w+)=(\S*)", line)) for line in lines]
        return {settings["PartitionName"]: settings for settings in found if "PartitionName" in settings}

    def queue_owners(self) -> set[str]:
        """Of the jobs that name no account, which Slurm shows so only for a user who has no association."""
        lines = self.ask("squeue", "--all", "--noheader", "--Format=UserName:|,Account:|").splitlines()
        rows = [line.split("|") for line in lines]
        return {row[0] for row in rows if row[1] in ("", "(null)") and not row[0].isdigit() and row[0] != "nobody"}

    def has_associations(self, account: str) -> bool:
        """On any cluster."""
        return bool(self.ask("sacctmgr", "--noheader", "show", "associations", "where", f"account={account}").strip())

    def database(self, cluster: str) -> Database:
        associations = self.rows("associations", f"cluster={cluster}", "format=User,Account,ParentName")
        return Database(
            accounts=frozenset(account for _, account, _ in associations),
            associations=frozenset((user, account) for user, account, _ in associations if user),
            parents=frozenset(parent for user, _, parent in associations if not user),
            defaults=frozenset((user, account) for user, account in self.rows("users", "format=User,DefaultAccount")),
        )
