"""The facts about Kubernetes Nodes that we act on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

POOL = "slurmstack.dev/pool"
GROUP = "eks.amazonaws.com/nodegroup"
REPLACE = "slurmstack.dev/replace"
"""Its value is why the machine is to be replaced."""
LEAVING = "slurmstack.dev/leaving"
"""Its value is why we have cordoned a sound machine."""
ENDED = "slurmstack.dev/ended"


@dataclass(frozen=True)
class Host:
    name: str
    pool: str = ""
    group: str = ""
    instance: str = ""
    cordoned: bool = False
    marks: frozenset[str] = frozenset()
    """The keys of its annotations."""


def read_host(item: Any) -> Host:
    metadata, spec = item["metadata"], item.get("spec", {})
    return Host(
        name=metadata["name"],
        pool=metadata.get("labels", {}).get(POOL, ""),
        group=metadata.get("labels", {}).get(GROUP, ""),
        instance=spec.get("providerID", "").rpartition("/")[2],
        cordoned=spec.get("unschedulable", False),
        marks=frozenset(metadata.get("annotations", {})),
    )


def earlier(hosts: Iterable[Host], groups: Mapping[str, str]) -> list[Host]:
    """A group's name ends in the time of its making. A later one has Nodes before Pulumi can tell us of it."""
    return [host for host in hosts if host.group < groups[host.pool]]


def outside(groups: Mapping[str, str]) -> str:
    """Selects the Nodes of the pools that are in none of their present groups."""
    return f"{POOL} in ({','.join(groups)}),{GROUP},{GROUP} notin ({','.join(groups.values())})"
