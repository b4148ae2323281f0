"""The facts about pods and NodeSets that we act on."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

ADMITTED = "slurmstack.dev/admitted"
ADMISSION_CONTAINER = "admission"
NODE_SET_PREFIX = "slurm-worker-"
SLINKY = "nodeset.slinky.slurm.net/"
AWAKE_UNTIL = "slurmstack.dev/awake-until"
STUCK_SECONDS = 45


@dataclass(frozen=True)
class Container:
    name: str
    ready: bool = False
    running: bool = False
    restarts: int = 0
    waiting: str = ""
    message: str = ""


@dataclass(frozen=True)
class Pod:
    name: str
    uid: str = ""
    app: str = ""
    main: str = ""
    """The name of the container that runs the daemon."""
    node_set: str = ""
    worker: str = ""
    """Its name in Slurm."""
    host: str = ""
    revision: str = ""
    shape: str = ""
    """A digest of all that slurmd makes its record from; empty for a pod that does not wait to be admitted."""
    admitted: bool = False
    cordoned: bool = False
    created: float = 0
    ready: bool = False
    leaving: bool = False
    lost: bool = False
    """Its kubelet does not answer."""
    unschedulable: str = ""
    containers: tuple[Container, ...] = ()
    image: str = ""

    @property
    def gone(self) -> bool:
        """Only its object is left, which no kubelet will remove."""
        return self.leaving and self.lost

    @property
    def daemon(self) -> Container:
        return next((found for found in self.containers if found.name == self.main), Container(self.main))


@dataclass(frozen=True)
class NodeSet:
    name: str
    replicas: int
    revision: str = ""
    observed: bool = True
    rolls: bool = True
    """False where the user has chosen to restart workers by hand or in a maintenance window."""
    awake_until: float = 0
    """Until when the gate wants a worker of it."""


def read_node_set(item: Any) -> NodeSet:
    spec, status = item["spec"], item.get("status", {})
    return NodeSet(
        name=item["metadata"]["name"],
        replicas=status.get("desired", 0) if spec.get("scalingMode") == "DaemonSet" else spec.get("replicas", 1),
        revision=status.get("nodeSetHash", ""),
        observed=status.get("observedGeneration") == item["metadata"]["generation"],
        rolls=spec.get("updateStrategy", {}).get("type", "RollingUpdate") == "RollingUpdate",
        awake_until=float(item["metadata"].get("annotations", {}).get(AWAKE_UNTIL, 0)),
    )


def read_pod(item: Any, now: float) -> Pod:
    metadata, spec, status = item["metadata"], item["spec"], item.get("status", {})
    labels, annotations = metadata.get("labels", {}), metadata.get("annotations", {})
    conditions = {condition["type"]: condition for condition in status.get("conditions", [])}
    holds = {name for name, condition in conditions.items() if condition["status"] == "True"}
    scheduling = conditions.get("PodScheduled", {})
    main = annotations.get("kubectl.kubernetes.io/default-container", spec["containers"][0]["name"])
    leaving = "deletionTimestamp" in metadata
    # The node controller marks a pod unready and leaves its containers' status as the kubelet last told it.
    abandoned = "ContainersReady" in holds and "Ready" not in holds and not spec.get("readinessGates")
    return Pod(
        name=metadata["name"],
        uid=metadata["uid"],
        app=labels.get("app.kubernetes.io/name", ""),
        main=main,
        node_set=next((ref["name"] for ref in metadata.get("ownerReferences", []) if ref["kind"] == "NodeSet"), ""),
        worker=spec.get("nodeName", "") if spec.get("hostNetwork") else spec.get("hostname", ""),
        host=spec.get("nodeName", ""),
        revision=labels.get("controller.kubernetes.io/hash", ""),
        shape=_shape(spec, main),
        admitted=ADMITTED in annotations,
        cordoned=annotations.get(SLINKY + "pod-cordon") == "true",
        created=_seconds(metadata["creationTimestamp"]),
        ready="Ready" in holds,
        leaving=leaving,
        lost=abandoned or (leaving and now > _seconds(metadata["deletionTimestamp"]) + STUCK_SECONDS),
        unschedulable=scheduling.get("message", "") if scheduling.get("reason") == "Unschedulable" else "",
        containers=tuple(
            _container(found) for found in status.get("initContainerStatuses", []) + status.get("containerStatuses", [])
        ),
        image=next((found.get("image", "") for found in spec["containers"] if found["name"] == main), ""),
    )


def _container(status: Any) -> Container:
    waiting = status.get("state", {}).get("waiting", {})
    failed = status.get("state", {}).get("terminated", {}).get("exitCode", 0) != 0
    return Container(
        name=status["name"],
        ready=status.get("ready", False),
        running="running" in status.get("state", {}),
        restarts=status.get("restartCount", 0),
        waiting=waiting.get("reason", "CrashLoopBackOff" if failed else ""),
        message=waiting.get("message", ""),
    )


def _shape(spec: Any, main: str) -> str:
    if all(container["name"] != ADMISSION_CONTAINER for container in spec.get("initContainers", [])):
        return ""
    slurmd = next(container for container in spec["containers"] if container["name"] == main)
    made_from = [slurmd.get("args"), slurmd.get("env"), slurmd.get("resources"), spec.get("nodeName")]
    return hashlib.sha256(json.dumps(made_from, sort_keys=True).encode()).hexdigest()[:12]


def _seconds(timestamp: str) -> float:
    return datetime.strptime(timestamp, "%Y-%m-%dT%H:%M:%S%z").timestamp()
