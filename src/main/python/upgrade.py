"""
Runs before the Slurm release, and takes a new release of Slurm to the database and then to the controller.

The operator would restart all daemons at once. Helm then finds these two as it wants them, and changes the rest.
"""

import json
import os
import re
from collections.abc import Mapping
from functools import partial

from commands import CommandError
from kube import Kube
from waiting import Pending, fail, until_done

ORDER = {"slurmdbd": "accountings", "slurmctld": "controllers"}
MOST_MONTHS = 18
"""A release reads the state of the three before it."""


def release_of(image: str) -> tuple[int, int] | None:
    """As SlurmVersion reads it."""
    name = re.sub(r"(?i)(ubuntu|rocky|cuda|rocm)[a-z-]*[0-9.]+", "", image.rpartition("/")[2].partition("@")[0])
    found = re.search(r"(?<![0-9.])([23][0-9])\.(02|05|08|11)(?![0-9])", name)
    return (int(found[1]), int(found[2])) if found else None


def _shown(release: tuple[int, int]) -> str:
    return f"{release[0]}.{release[1]:02}"


def refusal(running: Mapping[str, set[str]], wanted: Mapping[str, str]) -> str:
    """`running` has the images of each daemon's pods. An image that names no release is not judged."""
    for daemon, peers in (("slurmdbd", ("slurmdbd", "slurmctld")), ("slurmctld", ("slurmctld", "slurmd"))):
        new = release_of(wanted.get(daemon, ""))
        for peer, old in sorted((name, found) for name in peers for found in _releases(running, name)):
            if new and peer == daemon and new < old:
                return f"{daemon} runs Slurm {_shown(old)}, and {_shown(new)} cannot read what that has saved."
            if new and (new[0] - old[0]) * 12 + new[1] - old[1] > MOST_MONTHS:
                return (
                    f"{peer} runs Slurm {_shown(old)}, and {daemon} {_shown(new)} works only with the three releases "
                    "before it. Upgrade to one in between first."
                )
    return ""


def _releases(running: Mapping[str, set[str]], daemon: str) -> set[tuple[int, int]]:
    return set(filter(None, map(release_of, running.get(daemon, ()))))


def _runs(kube: Kube, daemon: str, image: str) -> Pending | None:
    pods = [pod for pod in kube.pods() if pod.app == daemon]
    if pods and all(pod.image == image and pod.ready and not pod.leaving for pod in pods):
        return None
    for pod in pods:
        # A StatefulSet does not replace a pod that has never been ready.
        if pod.image != image and not pod.daemon.running and not pod.leaving:
            kube.delete(pod)
    stuck = [found for pod in pods for found in pod.containers if re.search("Image|BackOff|Error", found.waiting)]
    if stuck:
        raise CommandError(f"{daemon} cannot start with {image}: {stuck[0].waiting} {stuck[0].message}")
    # slurmdbd is silent while it converts its tables.
    return Pending(f"{daemon} is starting with {image}", patient=daemon == "slurmdbd")


def main() -> None:
    kube, wanted = Kube(os.environ["NAMESPACE"]), json.loads(os.environ["IMAGES"])
    running: dict[str, set[str]] = {}
    # A pod that has not started may be all that is left of an edit which is now taken back.
    for pod in kube.pods():
        if pod.daemon.running or pod.daemon.restarts:
            running.setdefault(pod.app, set()).add(pod.image)
    if reason := refusal(running, wanted):
        fail(f"Slurm was not changed: {reason}")
    # Helm does not know of what we patch, so we also take back our own edit.
    current = {daemon: kube.image_of(kind, daemon) for daemon, kind in ORDER.items() if daemon in wanted}
    ordered = [daemon for daemon, image in current.items() if release_of(image) and release_of(wanted[daemon])]
    if all({release_of(current[name]), *_releases(running, name)} == {release_of(wanted[name])} for name in ordered):
        return
    for daemon in ordered:
        print(f"Giving {daemon} the image {wanted[daemon]}", flush=True)
        kube.patch(f"{ORDER[daemon]}.slinky.slurm.net", "slurm", {"spec": {daemon: {"image": wanted[daemon]}}})
        until_done(partial(_runs, kube, daemon, wanted[daemon]), "The daemons after it were not changed.")


if __name__ == "__main__":
    main()
