"""What the Jobs share that hold `pulumi up` until a change is safe."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from commands import CommandError

STALLED_SECONDS = 20 * 60
ERROR_SECONDS = 3 * 60


@dataclass(frozen=True)
class Pending:
    text: str
    patient: bool = False
    """Whether it may rightly last for hours, as a job does."""


def fail(text: str) -> NoReturn:
    print(text, flush=True)
    Path("/dev/termination-log").write_text(text[:4000] + "\n")
    sys.exit(1)


def until_done(look: Callable[[], Pending | None], advice: str) -> None:
    began = since = time.monotonic()
    said = ""
    while True:
        limit: float = STALLED_SECONDS
        try:
            pending = look()
        except CommandError as error:
            pending, limit = Pending(str(error)), ERROR_SECONDS
        if pending is None:
            return
        now = time.monotonic()
        if pending.text != said:
            print("Waiting: " + pending.text, flush=True)
            # An error's text may differ each time.
            said, since = pending.text, since if limit == ERROR_SECONDS and said else now
        if now - began > int(os.environ["WAIT_SECONDS"]) or (not pending.patient and now - since > limit):
            fail(f"After {(now - began) / 60:.0f} min, {pending.text}. {advice}")
        time.sleep(3)
