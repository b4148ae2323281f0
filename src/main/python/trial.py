"""Tries one partition with a job, as a user would."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from commands import Result
from drains import FROM_A_SCRIPT
from findings import Failed, Finding, Note, Passed
from slurm import Record, Slurm
from wanted import Wanted

AsUser = Callable[[str, Sequence[str]], Result]

JOB_NAME = "slurmstack-gate"
NO_HOME = 42
SCRIPT = f'srun true || exit; test -w "$HOME" || exit {NO_HOME}'
MOST_TRIES = 3
QUEUE_SECONDS = 20
RUN_SECONDS = 300
ACTIVE = ("PENDING", "CONFIGURING", "RUNNING", "COMPLETING")

# Why a job may wait on a sound cluster: other people's work, or its owner's limits.
IN_LINE = re.compile(r"None|Priority|Resources|Licenses|Reservation|ReqNodeNotAvail|Nodes|(Assoc|QOS)?(Grp|Max).*")
SHUT_OUT = re.compile(r"(?i)not permitted to use this partition|Access/permission denied|Invalid account")


def permitted(wanted: Wanted, settings: Mapping[str, str]) -> list[str]:
    """The users to try, those whom the partition names first. A file without users leaves only root."""
    allowed, denied = (settings.get(key, "").split(",") for key in ("AllowAccounts", "DenyAccounts"))
    ranked = sorted(wanted.users, key=lambda user: (wanted.users[user] not in allowed, wanted.users[user] in denied))
    return ranked[:MOST_TRIES] or ["root"]


def is_restricted(settings: Mapping[str, str]) -> bool:
    narrowed = any(settings.get(key, "ALL") != "ALL" for key in ("AllowAccounts", "AllowGroups", "AllocNodes"))
    return narrowed or "DenyAccounts" in settings or settings.get("RootOnly") == "YES"


@dataclass(frozen=True)
class Trial:
    slurm: Slurm
    as_user: AsUser
    wanted: Wanted
    partition: str
    settings: Mapping[str, str]
    nodes: Sequence[Record]

    def run(self) -> Finding:
        if self.settings.get("State") != "UP" or self.settings.get("ReqResv") == "YES":
            return Note(f"{self.partition}: no job was tried, because the partition is not up or needs a reservation.")
        if self.nodes and all(node.invalid or node.reason.startswith(FROM_A_SCRIPT) for node in self.nodes):
            return Failed(f"{self.partition}: every node is drained, {self.nodes[0].name} for: {self.nodes[0].reason}")
        refusals = {}
        for user in self.wanted.partitions[self.partition].member[:1] or permitted(self.wanted, self.settings):
            refusals[user] = self._refusal(user)
            if not refusals[user]:
                return self._accepted(user)
        user, refusal = next(iter(refusals.items()))
        if is_restricted(self.settings) and all(map(SHUT_OUT.search, refusals.values())):
            return Note(f"{self.partition}: no job was tried, because it admits no user of the stack file.")
        text = f"{self.partition}: Slurm refuses a plain job of {user}: {refusal}"
        can_grow = any(pool.scales and self.partition in pool.partitions for pool in self.wanted.pools.values())
        return Failed(text) if self.nodes or can_grow else Note(text)

    def _options(self) -> list[str]:
        gres = self.wanted.partitions[self.partition].gres
        least = self.settings.get("MinNodes", "0")
        return [
            f"--job-name={JOB_NAME}",
            f"--partition={self.partition}",
            *([f"--gres={gres}:1"] if gres else []),
            *(f"--account={account}" for account in self.wanted.partitions[self.partition].member[1:]),
            *([f"--nodes={least}"] if least not in ("0", "1") else []),
            *self.wanted.job_options,
        ]

    def _sbatch(self, user: str, *options: str) -> Result:
        command = ["sbatch", "--parsable", "--output=/dev/null", *options, *self._options(), "--wrap", SCRIPT]
        return self.as_user(user, command)

    def _refusal(self, user: str) -> str:
        # --test-only refuses a job for which no node is in service, though Slurm would queue it.
        in_service = sum(node.usable for node in self.nodes) >= max(1, int(self.settings.get("MinNodes", "0")))
        answer = self._sbatch(user, "--test-only" if in_service else "--hold")
        if answer.status == 0 and not in_service:
            self.slurm.attempt("scancel", _job_id(answer))
        return answer.said if answer.status != 0 else ""

    def _accepted(self, user: str) -> Finding:
        accepted = f"{self.partition}: Slurm accepts a job of {user}. None was run, because"
        if not self.nodes:
            return Passed(f"{accepted} the partition has no node.")
        if not any(node.usable for node in self.nodes):
            return Note(f"{accepted} no node is in service.")
        failures = []
        for node in [node for node in self.nodes if node.free][:2]:
            found = self._run_on(user, node.name)
            if isinstance(found, Failed):
                failures.append(found.text)
            elif failures:
                return Note(f"{failures[0]} Another node of the partition took the job.")
            else:
                return found
        return Failed(failures[0]) if failures else Passed(f"{accepted} every node is busy.")

    def _run_on(self, user: str, node: str) -> Finding:
        # A short limit lets it start without delaying a job that the scheduler has planned.
        short = ["--time=1"] if self.settings.get("MaxTime") == "00:01:00" else ["--time=2"]
        answer = self._sbatch(user, *short, "--no-requeue", f"--nodelist={node}")
        subject = f"{self.partition}: a job of {user} on {node}"
        if answer.status != 0:
            return Failed(f"{subject} is refused: {answer.said}")
        job = self._await(_job_id(answer))
        state, reason = job.get("JobState", "PENDING"), job.get("Reason", "None")
        if state == "COMPLETED":
            return Passed(f"{subject} ran.")
        if job.get("ExitCode") == f"{NO_HOME}:0":
            return Note(f"{subject} ran, and cannot write to its home. A plain sbatch there fails to open its output.")
        if state == "PENDING" and IN_LINE.match(reason):
            return Passed(f"{subject} was accepted, and withdrawn so as not to wait in line ({reason}).")
        record = self.slurm.records().get(node)
        if record and record.reason:
            return Failed(f"{subject} is {state}, and the node is out of service: {record.reason}.")
        # The batch job's own output is gone, and srun prints what went wrong.
        again = self.as_user(user, ["srun", "--immediate=5", *short, f"--nodelist={node}", *self._options(), "true"])
        return Failed(f"{subject} is {state} ({reason}, exit code {job.get('ExitCode')}). {again.said}".strip())

    def _await(self, job_id: str) -> dict[str, str]:
        began = time.monotonic()
        try:
            while True:
                job = dict(re.findall(r"(\w+)=(\S*)", self.slurm.ask("scontrol", "--oneliner", "show", "job", job_id)))
                limit = QUEUE_SECONDS if job["JobState"] == "PENDING" else RUN_SECONDS
                if job["JobState"] not in ACTIVE or time.monotonic() - began > limit:
                    return job
                time.sleep(1)
        finally:
            self.slurm.attempt("scancel", "--quiet", job_id)


def _job_id(answer: Result) -> str:
    """The last line: the user's profile may print others."""
    return answer.out.strip().splitlines()[-1].split(";")[0]
