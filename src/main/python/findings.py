"""What the gate makes of one thing that it has looked at."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Passed:
    text: str


@dataclass(frozen=True)
class Note:
    """The user must be told, and `up` goes on."""

    text: str


@dataclass(frozen=True)
class Wait:
    """It fails the gate once it has lasted for `seconds`."""

    key: str
    seconds: float
    text: str
    events_of: str = ""
    """The object whose last warning may explain it."""
    excusable: bool = False
    """It ends as a note instead."""


@dataclass(frozen=True)
class Failed:
    text: str


Finding = Passed | Note | Wait | Failed
