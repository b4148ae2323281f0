"""The Auto Scaling groups behind EKS's node groups. curl signs the requests, with the pod's EKS Pod Identity."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode
from xml.etree import ElementTree

from commands import CommandError, run


@dataclass(frozen=True)
class Group:
    name: str
    desired: int
    instances: frozenset[str]
    """Those that are not on their way out."""


def _curl(url: str, **options: str) -> str:
    """The options go through standard input, so that no secret stands in a command line."""
    config = "".join(f"{name.replace('_', '-')} = {json.dumps(value)}\n" for name, value in options.items())
    answer = run(["curl", "--silent", "--show-error", "--fail-with-body", "--config", "-", url], config, seconds=20)
    if answer.status != 0:
        raise CommandError(f"{url} answers: {' '.join((answer.out or answer.err).split())[:400]}")
    return answer.out


@dataclass(frozen=True)
class Cloud:
    region: str
    endpoint: str
    credentials: str
    token: Path

    @staticmethod
    def of_this_pod() -> "Cloud | None":
        names = ("AWS_REGION", "AUTO_SCALING_URL", "IDENTITY_URL", "IDENTITY_TOKEN")
        region, endpoint, credentials, token = (os.environ.get(name, "") for name in names)
        return Cloud(region, endpoint, credentials, Path(token)) if endpoint else None

    def _call(self, action: str, parameters: dict[str, str]) -> ElementTree.Element:
        keys = json.loads(_curl(self.credentials, header="Authorization: " + self.token.read_text().strip()))
        answer = _curl(
            self.endpoint,
            aws_sigv4=f"aws:amz:{self.region}:autoscaling",
            user=f"{keys['AccessKeyId']}:{keys['SecretAccessKey']}",
            header="X-Amz-Security-Token: " + keys["Token"],
            data=urlencode({"Action": action, "Version": "2011-01-01", **parameters}),
        )
        return ElementTree.fromstring(answer)

    def group_of(self, instance: str) -> Group | None:
        listed = self._call("DescribeAutoScalingInstances", {"InstanceIds.member.1": instance})
        name = listed.findtext(".//{*}AutoScalingGroupName")
        if not name:
            return None
        group = self._call("DescribeAutoScalingGroups", {"AutoScalingGroupNames.member.1": name})
        return Group(
            name,
            int(group.findtext(".//{*}DesiredCapacity", "0")),
            frozenset(
                member.findtext("{*}InstanceId", "")
                for member in group.findall(".//{*}Instances/{*}member")
                if not member.findtext("{*}LifecycleState", "").startswith("Terminat")
            ),
        )

    def resize(self, group: Group, size: int) -> None:
        self._call("SetDesiredCapacity", {"AutoScalingGroupName": group.name, "DesiredCapacity": str(size)})

    def terminate(self, instance: str, replace: bool) -> None:
        """Unless it is on its way out already: the group would shrink a second time."""
        group = self.group_of(instance)
        if group and instance in group.instances:
            shrink = "false" if replace else "true"
            self._call(
                "TerminateInstanceInAutoScalingGroup",
                {"InstanceId": instance, "ShouldDecrementDesiredCapacity": shrink},
            )
