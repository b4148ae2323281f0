"""Copies the logs of Slurm's pods to a volume, as DAY/POD.CONTAINER.log, so that they outlive their pods."""

import json
import os
import re
import shutil
import signal
import ssl
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

from kube import APPS, PAGE

ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
KEEP_DAYS = 30
FULLEST = 0.85
PAUSE_SECONDS = 5
QUIET_SECONDS = 600
"""A stream that says nothing for so long may be dead, and is opened again."""
TAIL_BYTES = 65536

Get = Callable[[str], Iterable[bytes]]
"""The lines of an answer, for a path below the namespace."""


def api(namespace: str) -> Get:
    """Not through kubectl, since a process for each stream would take gigabytes."""
    trust = ssl.create_default_context(cafile=ACCOUNT / "ca.crt")
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=trust))

    def get(path: str) -> Iterator[bytes]:
        headers = {"Authorization": "Bearer " + (ACCOUNT / "token").read_text()}
        url = f"https://kubernetes.default.svc/api/v1/namespaces/{namespace}/{path}"
        with opener.open(Request(url, headers=headers), timeout=QUIET_SECONDS) as answer:
            yield from answer

    return get


def containers(get: Get) -> Iterator[tuple[str, str, str]]:
    """Each that has a log, with its pod, and with its id once it has ended."""
    token = ""
    while True:
        page = json.loads(b"".join(get("pods?" + urlencode({"labelSelector": APPS, "limit": PAGE, "continue": token}))))
        for pod in page["items"]:
            for found in pod["status"].get("initContainerStatuses", []) + pod["status"].get("containerStatuses", []):
                if found.get("containerID"):
                    ended = "" if "running" in found["state"] else found["containerID"]
                    yield pod["metadata"]["name"], found["name"], ended
        token = page["metadata"].get("continue", "")
        if not token:
            return


def last_stamp(folder: Path, name: str) -> bytes:
    """Of the last line that was kept; empty if there is none."""
    for file in sorted(folder.glob(f"*/{name}"), reverse=True):
        with file.open("rb") as kept:
            kept.seek(max(0, file.stat().st_size - TAIL_BYTES))
            stamps = [line.split(b" ")[0] for line in kept if is_stamped(line)]
        if stamps:
            return stamps[-1]
    return b""


def is_stamped(line: bytes) -> bool:
    return bool(re.match(rb"\d{4}-\d\d-\d\dT\S+ ", line))


def copy(get: Get, folder: Path, pod: str, container: str) -> None:
    """Until the container ends. It goes on from the last line, so a restart of ours repeats none."""
    name = f"{pod}.{container}.log"
    since = last_stamp(folder, name)
    query = {"container": container, "follow": "true", "timestamps": "true"}
    for line in get(f"pods/{pod}/log?" + urlencode(query | ({"sinceTime": since.decode()} if since else {}))):
        if is_stamped(line) and line.split(b" ")[0] > since:
            day = folder / line[:10].decode()
            day.mkdir(exist_ok=True)
            with (day / name).open("ab") as kept:
                kept.write(line.rstrip(b"\n") + b"\n")


def prune(folder: Path, now: float, used: Callable[[], float]) -> None:
    """The oldest days go first, and today never."""
    oldest, today = (time.strftime("%Y-%m-%d", time.gmtime(now - days * 86400)) for days in (KEEP_DAYS, 0))
    for day in sorted(folder.glob("????-??-??")):
        if day.name < oldest or (day.name < today and used() > FULLEST):
            shutil.rmtree(day)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    get, folder = api(os.environ["NAMESPACE"]), Path(os.environ["LOG_DIR"])
    threads: dict[tuple[str, str], threading.Thread] = {}
    finished: set[str] = set()

    def follow(pod: str, container: str, ended: str) -> None:
        try:
            copy(get, folder, pod, container)
            finished.add(ended)
        except TimeoutError:
            pass
        except (OSError, HTTPException) as error:
            print(f"{pod}, {container}: {error}", flush=True)

    while True:
        try:
            prune(folder, time.time(), lambda: 1 - shutil.disk_usage(folder).free / shutil.disk_usage(folder).total)
            found = list(containers(get))
            finished &= {ended for _, _, ended in found}
            threads = {key: thread for key, thread in threads.items() if thread.is_alive()}
            for pod, container, ended in found:
                if (pod, container) not in threads and not (ended and ended in finished):
                    threads[pod, container] = threading.Thread(target=follow, args=(pod, container, ended), daemon=True)
                    threads[pod, container].start()
        except (OSError, HTTPException) as error:
            print(f"Could not list the pods: {error}", flush=True)
        time.sleep(PAUSE_SECONDS)


if __name__ == "__main__":
    main()
