"""Running other programs."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass


class CommandError(Exception):
    """A program failed. The message is for the user."""


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str

    @property
    def said(self) -> str:
        """The last lines that it printed, as one."""
        lines = [line.strip() for line in (self.out + "\n" + self.err).splitlines()]
        return " / ".join([line for line in lines if line and not line.startswith("command terminated with")][-4:])

    def checked(self) -> str:
        if self.status != 0:
            raise CommandError(self.said or f"a command ended with status {self.status}")
        return self.out


def run(command: Sequence[str], stdin: str = "", seconds: float = 60) -> Result:
    try:
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", errors="replace", timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired:
        return Result(124, "", f"{command[0]} gave no answer within {seconds:.0f} s")
    return Result(done.returncode, done.stdout, done.stderr)
