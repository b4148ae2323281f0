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
ERROR_SECONDS = 2 * 60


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
    began = changed = answered = time.monotonic()
    said = ""
    while True:
        try:
            pending = look()
            answered = time.monotonic()
        except CommandError as error:
            pending = Pending(str(error))
        if pending is None:
            return
        now = time.monotonic()
        if pending.text != said:
            print("Waiting: " + pending.text, flush=True)
            said, changed = pending.text, now
        stalled = not pending.patient and now - changed > STALLED_SECONDS
        if stalled or now - answered > ERROR_SECONDS or now - began > int(os.environ["WAIT_SECONDS"]):
            fail(f"After {(now - began) / 60:.0f} min, {pending.text}. {advice}")
        time.sleep(3)
