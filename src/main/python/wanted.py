"""What the stack file says that Slurm should hold. The program writes it to a ConfigMap."""

import json
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Partition:
    gres: str = ""
    memory_per_cpu: int = 0
    """The default in MiB that we derived, or 0 where the user chose one."""
    has_job: bool = True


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
    users_digest: str = ""
    """What a login pod writes down once it has the table of users."""
    services: tuple[str, ...] = ()
    """The daemons that must have a pod."""
    node_sets: tuple[str, ...] = ()
    partitions: dict[str, Partition] = field(default_factory=dict)
    job_options: tuple[str, ...] = ()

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
            users_digest=given.get("usersDigest", ""),
            services=tuple(given["services"]),
            node_sets=tuple(given.get("nodeSets", ())),
            partitions={
                name: Partition(fields.get("gres", ""), fields.get("memoryPerCpu", 0), fields["hasJob"])
                for name, fields in given.get("partitions", {}).items()
            },
            job_options=tuple(given.get("jobOptions", ())),
        )
