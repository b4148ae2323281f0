"""The API server, through kubectl and within one namespace."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from commands import CommandError, Result, run
from hosts import Host, earlier, outside, read_host
from ledger import Ledger
from pods import NODE_SET_PREFIX, NodeSet, Pod, read_node_set, read_pod
from wanted import Wanted

KEEPER = "slurm-keeper"
LOGIN = "slurm-login-main"
WANTED = "slurm-wanted"
LEDGER = "slurm-ledger"
NUDGE = "slurmstack.dev/nudge"
APPS = f"app.kubernetes.io/name in (slurmd,slurmctld,slurmdbd,slurmrestd,login,{KEEPER})"
GROUPS = "slurm-node-groups"
SYSTEM_NAMESPACE = "slurmstack-system"
HPA_TOLERANCE = 0.1
PAGE = 200


@dataclass(frozen=True)
class Groups:
    """By pool, the node group that Pulumi has made last, and the most nodes that it may have."""

    names: dict[str, str] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)


class Kube:
    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self._core = f"/api/v1/namespaces/{namespace}"

    def _kubectl(self, *arguments: str, stdin: str = "", seconds: float = 60) -> Result:
        return run(["kubectl", "--namespace", self.namespace, *arguments], stdin, seconds)

    def _get(self, path: str) -> Any:
        return json.loads(self._kubectl("get", "--raw", path).checked())

    def _list(self, path: str, **query: str) -> Iterator[Any]:
        """Page by page, so that a large cluster does not fill our memory."""
        token = ""
        while True:
            page = self._get(path + "?" + urlencode({**query, "limit": PAGE, "continue": token}))
            yield from page["items"]
            token = page["metadata"].get("continue", "")
            if not token:
                return

    def _apply(self, manager: str, objects: Sequence[Mapping[str, object]]) -> Result:
        return self._kubectl(
            *("apply", "--server-side", "--force-conflicts", "--validate=false", "--field-manager", manager, "-f", "-"),
            stdin="\n".join(json.dumps(found) for found in objects),
            seconds=60 + len(objects),
        )

    def pods(self) -> list[Pod]:
        """Those of this stack's Slurm release, and the keeper's."""
        return [
            read_pod(item, time.time())
            for item in self._list(self._core + "/pods", labelSelector=APPS)
            if item["metadata"]["name"].startswith("slurm-") and item["status"].get("phase") != "Failed"
        ]

    def node_sets(self) -> dict[str, NodeSet]:
        path = f"/apis/slinky.slurm.net/v1beta1/namespaces/{self.namespace}/nodesets"
        return {
            found.name: found
            for found in map(read_node_set, self._list(path))
            if found.name.startswith(NODE_SET_PREFIX)
        }

    def updating(self) -> list[str]:
        """The Deployments and StatefulSets that still have to make a pod of their newest revision."""
        return [
            item["metadata"]["name"]
            for kind in ("deployments", "statefulsets")
            for item in self._list(f"/apis/apps/v1/namespaces/{self.namespace}/{kind}", labelSelector=APPS)
            if item["status"].get("observedGeneration") != item["metadata"]["generation"]
            or item["status"].get("updatedReplicas", 0) < item["spec"]["replicas"]
        ]

    def login_address(self) -> str:
        """Its load balancer's, where it has one. Empty while that has none yet."""
        service = self._get(f"{self._core}/services/{LOGIN}")
        if service["spec"]["type"] != "LoadBalancer":
            return f"{LOGIN}.{self.namespace}.svc"
        ingress: dict[str, str] = next(iter(service["status"]["loadBalancer"].get("ingress", [])), {})
        return str(ingress.get("hostname") or ingress.get("ip", ""))

    def wanted(self) -> Wanted:
        return Wanted.parse(self._get(f"{self._core}/configmaps/{WANTED}")["data"]["wanted.json"])

    def _find(self, path: str) -> Any:
        """Empty if there is none."""
        found = self._kubectl("get", "--raw", path)
        return {} if "(NotFound)" in found.err else json.loads(found.checked())

    def _file(self, config_map: str, name: str) -> str:
        return str(self._find(f"{self._core}/configmaps/{config_map}").get("data", {}).get(name, "{}"))

    def ledger(self) -> Ledger:
        return Ledger.parse(self._file(LEDGER, "ledger.json"))

    def groups(self) -> Groups:
        return Groups(**json.loads(self._file(GROUPS, "groups.json")))

    def hosts(self, selector: str) -> list[Host]:
        return list(map(read_host, self._list("/api/v1/nodes", labelSelector=selector)))

    def earlier_hosts(self) -> list[Host]:
        """Those of node groups that have been replaced."""
        groups = self.groups().names
        return earlier(self.hosts(outside(groups)), groups) if groups else []

    def host(self, name: str) -> Host:
        return read_host(self._get(f"/api/v1/nodes/{name}"))

    def cordon(self, host: Host, annotations: Mapping[str, str]) -> None:
        self.patch("node", host.name, {"metadata": {"annotations": annotations}, "spec": {"unschedulable": True}})

    def _scaler(self, node_set: str) -> Any:
        return self._find(f"/apis/keda.sh/v1alpha1/namespaces/{self.namespace}/scaledobjects/{node_set}")

    def scaler_trouble(self, node_set: str) -> str:
        """Empty once KEDA can read the pool's demand and set its size."""
        scaler = self._scaler(node_set)
        conditions = {found["type"]: found for found in scaler.get("status", {}).get("conditions", [])}
        for name, good in (("Ready", ("True",)), ("HPAActive", ("True", "Unknown"))):
            condition = conditions.get(name, {"status": "Unknown"})
            if condition["status"] not in good:
                return str(condition.get("message") or "KEDA has not acted on it")
        return ""

    def tolerance(self, node_set: str) -> float:
        """Before Kubernetes 1.35 the API server drops the 0 that we ask for."""
        path = f"/apis/autoscaling/v2/namespaces/{self.namespace}/horizontalpodautoscalers/keda-hpa-{node_set}"
        rise = self._find(path).get("spec", {}).get("behavior", {}).get("scaleUp", {})
        return 0 if "tolerance" in rise else HPA_TOLERANCE

    def pin_scaler(self, node_set: str, replicas: int | None) -> bool:
        """None lets it scale again. False if there is no scaler."""
        if not self._scaler(node_set):
            return False
        paused = {"autoscaling.keda.sh/paused-replicas": None if replicas is None else str(replicas)}
        self.patch("scaledobjects.keda.sh", node_set, {"metadata": {"annotations": paused}})
        return True

    def image_of(self, kind: str, daemon: str) -> str:
        """In the custom resource of the release. Empty if there is none, or its daemon runs elsewhere."""
        spec = self._find(f"/apis/slinky.slurm.net/v1beta1/namespaces/{self.namespace}/{kind}/slurm").get("spec", {})
        return "" if spec.get("external") else str(spec.get(daemon, {}).get("image", ""))

    def has_event(self, name: str, reason: str) -> bool:
        return any(self._list(self._core + "/events", fieldSelector=f"involvedObject.name={name},reason={reason}"))

    def generation_of(self, secret: str, annotation: str) -> int:
        return int(self._get(f"{self._core}/secrets/{secret}")["metadata"].get("annotations", {}).get(annotation, 1))

    def restart_operator(self) -> None:
        selected = urlencode({"labelSelector": "app.kubernetes.io/name=slurm-operator"})
        self._kubectl("delete", "--raw", f"/api/v1/namespaces/{SYSTEM_NAMESPACE}/pods?{selected}").checked()

    def save(self, ledger: Ledger) -> None:
        # Owned by our service account, so that it goes when the stack does.
        uid = self._get(f"{self._core}/serviceaccounts/{KEEPER}")["metadata"]["uid"]
        owner = {"apiVersion": "v1", "kind": "ServiceAccount", "name": KEEPER, "uid": uid}
        metadata = {"name": LEDGER, "ownerReferences": [owner]}
        stored = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"ledger.json": ledger.text()}}
        self._apply(KEEPER, [stored]).checked()

    def annotate_pods(self, key: str, values: Sequence[tuple[Pod, str]]) -> None:
        """The uid keeps a value from reaching a later pod of the same name."""
        patches = [
            {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": p.name, "uid": p.uid, "annotations": {key: value}}}
            for p, value in values
        ]
        if patches:
            self._apply("slurmstack-" + key.split("/")[-1], patches).checked()

    def nudge(self, pods: Sequence[Pod]) -> None:
        """A kubelet refreshes a pod's ConfigMaps when the pod changes, and otherwise only once in a minute or so."""
        try:
            self.annotate_pods(NUDGE, [(pod, str(int(time.time()))) for pod in pods if not pod.leaving])
        except CommandError as error:
            print(f"Could not annotate a pod: {error}", flush=True)

    def patch(self, kind: str, name: str, fields: Mapping[str, object]) -> None:
        self._kubectl(
            "patch", kind, name, "--type=merge", "--patch-file=/dev/stdin", stdin=json.dumps(fields)
        ).checked()

    def annotate(self, kind: str, name: str, key: str, value: str) -> None:
        self.patch(kind, name, {"metadata": {"annotations": {key: value}}})

    def delete(self, pod: Pod) -> None:
        options = json.dumps({"preconditions": {"uid": pod.uid}})
        self._kubectl("delete", "--raw", f"{self._core}/pods/{pod.name}", "-f", "-", stdin=options)

    def execute(self, pod: Pod, command: Sequence[str], seconds: float = 60) -> Result:
        return self._kubectl("exec", pod.name, "--container", pod.main, "--", *command, seconds=seconds)

    def log(self, pod: Pod, container: str, *options: str) -> list[str]:
        found = self._kubectl("logs", pod.name, "--container", container, "--tail=200", *options, seconds=15)
        return [line for line in found.out.splitlines() if line.strip()]

    def last_warning(self, name: str) -> str:
        """The newest warning among the events of an object."""
        events = self._list(self._core + "/events", fieldSelector=f"involvedObject.name={name},type=Warning")
        newest: Any = max(
            events, key=lambda event: event.get("lastTimestamp") or event.get("eventTime") or "", default={}
        )
        return str(newest.get("message", ""))
