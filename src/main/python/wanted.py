"""What the stack file says that Slurm should hold. The program writes it to a ConfigMap."""

import json
import re
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Partition:
    gres: str = ""
    memory_per_cpu: int = 0
    """The default in MiB that we derived, or 0 where the user chose one."""
    has_job: bool = True
    member: tuple[str, ...] = ()
    """A user and an account that its `allowAccounts` admit."""


@dataclass(frozen=True)
class Pool:
    name: str
    least: int = 0
    most: int = 0
    cpus: int = 1
    """This and the next four are what Slurm hands out of one worker."""
    threads: int = 1
    memory: int = 1
    gres: str = ""
    devices: int = 0
    partitions: tuple[str, ...] = ()
    topology: str = ""
    at_once: int = 1
    """How many of its workers a change may take out of service together."""
    hosts_services: bool = False
    opens: int = 0
    """This and the next are when a Capacity Block has nodes, in seconds since 1970; 0 where that is not given."""
    closes: int = 0

    @property
    def node_set(self) -> str:
        return "slurm-worker-" + self.name

    @property
    def scales(self) -> bool:
        return self.least < self.most

    def has_capacity(self, now: float) -> bool:
        return self.opens <= now and (not self.closes or now < self.closes)

    @staticmethod
    def parse(name: str, given: Any) -> "Pool":
        fields = {re.sub("[A-Z]", lambda big: "_" + big[0].lower(), key): value for key, value in given.items()}
        return Pool(name, **fields | {"partitions": tuple(given["partitions"])})


@dataclass(frozen=True)
class Wanted:
    digest: str = ""
    marker: str = ""
    """Stands in slurm.conf, so it shows whether slurmctld has loaded these settings."""
    scripts: str = ""
    """A digest of the prologs and epilogs."""
    layout: str = ""
    """The settings that decide how a worker counts its sockets."""
    accounting: bool = False
    users: dict[str, str] = field(default_factory=dict)
    """Each user's account; empty where the file names none."""
    more_accounts: dict[str, list[str]] = field(default_factory=dict)
    accounts: dict[str, dict[str, str]] = field(default_factory=dict)
    """This and the next give each one's fields. An account comes after its parent."""
    qos: dict[str, dict[str, str]] = field(default_factory=dict)
    users_digest: str = ""
    """What a login pod writes down once it has the table of users."""
    services: tuple[str, ...] = ()
    """The daemons that must have a pod."""
    node_sets: tuple[str, ...] = ()
    partitions: dict[str, Partition] = field(default_factory=dict)
    job_options: tuple[str, ...] = ()
    pools: dict[str, Pool] = field(default_factory=dict)
    room: bool = False
    """Whether Slurm is told of the workers that each pool lacks."""
    deadline: int | None = None
    """The seconds for which a change waits for a job; None for as long as that runs."""
    replacements: int = 0
    """How many broken nodes of one pool may be replaced in a day."""
    key_generation: int = 1
    node_autoscaler: bool = False
    """Whether the stack has a Cluster Autoscaler of its own."""

    @staticmethod
    def parse(text: str) -> "Wanted":
        given = json.loads(text)
        return Wanted(
            digest=given["digest"],
            marker=given.get("marker", ""),
            scripts=given["scripts"],
            layout=given["layout"],
            accounting=given["accounting"],
            users=given.get("users", {}),
            more_accounts=given.get("moreAccounts", {}),
            accounts={entry["name"]: entry.get("fields", {}) for entry in given.get("accounts", ())},
            qos={entry["name"]: entry.get("fields", {}) for entry in given.get("qos", ())},
            users_digest=given.get("usersDigest", ""),
            services=tuple(given["services"]),
            node_sets=tuple(given.get("nodeSets", ())),
            partitions={
                name: Partition(
                    fields.get("gres", ""),
                    fields.get("memoryPerCpu", 0),
                    fields["hasJob"],
                    tuple(fields.get("member", ())),
                )
                for name, fields in given.get("partitions", {}).items()
            },
            job_options=tuple(given.get("jobOptions", ())),
            pools={name: Pool.parse(name, fields) for name, fields in given.get("pools", {}).items()},
            room=given.get("room", False),
            deadline=given.get("deadline"),
            replacements=given.get("replacements", 0),
            key_generation=given.get("keyGeneration", 1),
            node_autoscaler=given.get("nodeAutoscaler", False),
        )
