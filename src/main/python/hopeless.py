"""Tells a pod that can never start from one that is slow, and says why."""

import re
from collections.abc import Callable, Sequence

from pods import Container, Pod

Log = Callable[[Pod, str], Sequence[str]]

CRASHES = 3
SHOWN_LINES = 6
ERRORS = re.compile(r"(?i)\b(fatal|error):")

# supervisord outlives its daemon, so the container keeps running until its probe gives up.
GAVE_UP = re.compile(r"gave up: (slurmd|slurmctld|sackd) entered FATAL state")

# How long each may last. A registry or a Secret may be only late.
STUCK_SECONDS = {
    "InvalidImageName": 0,
    "ErrImageNeverPull": 0,
    "ErrImagePull": 60,
    "ImagePullBackOff": 60,
    "CreateContainerConfigError": 60,
    "CreateContainerError": 60,
}


def is_stuck(pod: Pod) -> bool:
    return any(container.waiting in STUCK_SECONDS for container in pod.containers)


def cause(pod: Pod, stuck_for: float, log: Log) -> str:
    """Empty while there is hope."""
    if pod.ready or pod.leaving or pod.lost:
        return ""
    for container in pod.containers:
        if stuck_for >= STUCK_SECONDS.get(container.waiting, float("inf")):
            return f"its container {container.name} is in {container.waiting}: {container.message}"
        if container.waiting in ("CrashLoopBackOff", "RunContainerError") and container.restarts >= CRASHES:
            return f"its container {container.name} keeps failing." + _last_lines(pod, container, log)
    if pod.daemon.running and not pod.daemon.ready and any(GAVE_UP.search(line) for line in log(pod, pod.main)):
        return "its daemon exits at every start." + _last_lines(pod, pod.daemon, log)
    return ""


def errors_of(pod: Pod, log: Log) -> list[str]:
    """A daemon writes to its own container until it has read slurm.conf, and then to the one beside it."""
    lines = [line for name in ("logfile", pod.main) for line in log(pod, name) if ERRORS.search(line)]
    return list(dict.fromkeys(re.sub(r"^\[[^]]*\] ", "", line) for line in reversed(lines)))[:SHOWN_LINES][::-1]


def quoted(lines: Sequence[str]) -> str:
    return "".join("\n    " + line[:240] for line in lines)


def _last_lines(pod: Pod, container: Container, log: Log) -> str:
    lines = (errors_of(pod, log) if container.running else []) or log(pod, container.name)[-SHOWN_LINES:]
    return " Its last lines:" + quoted(lines) if lines else " " + container.message
