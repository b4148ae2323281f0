"""The API server, through kubectl and within one namespace."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from commands import CommandError, Result, run
from ledger import Ledger
from pods import NODE_SET_PREFIX, NodeSet, Pod, read_node_set, read_pod
from wanted import Wanted

KEEPER = "slurm-keeper"
LOGIN = "slurm-login-main"
WANTED = "slurm-wanted"
LEDGER = "slurm-ledger"
NUDGE = "slurmstack.dev/nudge"
APPS = f"app.kubernetes.io/name in (slurmd,slurmctld,slurmdbd,slurmrestd,login,{KEEPER})"
PAGE = 200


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

    def ledger(self) -> Ledger:
        found = self._kubectl("get", "--raw", f"{self._core}/configmaps/{LEDGER}")
        if "(NotFound)" in found.err:
            return Ledger()
        return Ledger.parse(json.loads(found.checked())["data"]["ledger.json"])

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

    def annotate(self, kind: str, name: str, key: str, value: str) -> None:
        patch = json.dumps({"metadata": {"annotations": {key: value}}})
        self._kubectl("patch", kind, name, "--type=merge", "--patch", patch).checked()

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
