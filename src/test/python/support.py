"""Stand-ins for what the keeper and the gate see. The live suite runs them against the real things."""

from dataclasses import replace

from commands import Result
from pods import Pod
from slurm import Record, Slurm

SET = "slurm-worker-cpu"


class StandInSlurm(Slurm):
    """Answers a command with the first reply whose key is part of it, and notes those that change something."""

    def __init__(self, replies=None):
        super().__init__(self.reply)
        self.replies = replies or {}
        self.changes = []

    def reply(self, command):
        line = " ".join(command)
        if " show " not in line and command[0] != "squeue":
            self.changes.append(line.replace("sacctmgr --immediate ", "").replace(" cluster=c", ""))
        answer = next((answer for part, answer in self.replies.items() if part in line), "")
        return answer if isinstance(answer, Result) else Result(0, answer, "")


def refusal(text):
    return Result(1, "", text)


def worker(number=0, **changes):
    pod = Pod(f"{SET}-{number}", f"uid-{number}", "slurmd", "slurmd", SET, f"cpu-{number}", f"node-{number}", "new")
    return replace(pod, **{"shape": "s", "admitted": True, "ready": True, **changes})


def record(number=0, state="IDLE", **changes):
    return Record(f"cpu-{number}", frozenset({*state.split(), "DYNAMIC_NORM"}), **changes)


def by_name(*records):
    return {found.name: found for found in records}
