"""
What is left of the limits of users, accounts and QOS.

Slurm names a limit as a job's reason only once the limit is reached. Ten jobs of a user who may run one all wait for
nodes alike while a pool is empty, and only one of them should get any.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from jobs import Job

JOBS = "jobs"
# Each limit's name for an association, where a QOS has one that takes its place.
SAME_AS = {"MaxJobsPU": "MaxJobs", "MaxTRESPU": "GrpTRES", "MaxJobsPA": "GrpJobs", "MaxTRESPA": "GrpTRES"}
LIMIT = re.compile(r"\b(GrpJobs|GrpTRES|MaxTRESPJ|MaxJobs|MaxJobsP[AU]|MaxTRESP[AU])=(\S+)")


@dataclass
class Budget:
    kind: str
    of: str
    left: float

    @property
    def key(self) -> tuple[str, str]:
        return SAME_AS.get(self.kind, self.kind), self.of


def _budgets(text: str) -> Iterator[Budget]:
    for kind, value in LIMIT.findall(text):
        for name, most, used in re.findall(r"(?:^|,)(?:([\w/:.-]+)=)?(\d+)(?:\((\d+)\))?", value):
            yield Budget(kind, name or JOBS, int(most) - int(used or 0))


class Limits:
    def __init__(self, listed: str = "", partitions: Mapping[str, str] | None = None) -> None:
        """From `scontrol --oneliner show assoc_mgr`, and each partition's QOS."""
        self._qos_of = partitions or {}
        self._held: dict[tuple[str, ...], list[Budget]] = {}
        self._parents: dict[str, str] = {}
        for line in listed.splitlines():
            if found := re.match(r"ClusterName=\S+ Account=(.*?) UserName=(?:\S*\((\d+)\))? Partition=(\S*)", line):
                account, uid, partition = found[1], found[2] or "", found[3]
                self._held["association", account, uid, partition] = list(_budgets(line))
                if not uid and (parent := re.search(r" ParentAccount=(\S+)\(", line)):
                    self._parents[account] = parent[1]
            elif found := re.match(r"QOS=(\S+)\(", line):
                own, _, others = line.partition("Account Limits")
                self._held["qos", found[1]] = list(_budgets(own))
                for account, uid, text in re.findall(r"(\S+?)(?:\((\d+)\))?=\{(.*?)\}", others):
                    self._held["qos", found[1], "uid " + uid if uid else account] = list(_budgets(text))

    def _of(self, job: Job, partition: str) -> Iterator[Budget]:
        """The partition's QOS comes before the job's, and that before its associations."""
        taken: set[tuple[str, str]] = set()
        for qos in dict.fromkeys((self._qos_of.get(partition, ""), job.qos)):
            whose = ((), ("uid " + job.uid,), (job.account,))
            level = [budget for key in whose for budget in self._held.get(("qos", qos, *key), [])]
            yield from (budget for budget in level if budget.key not in taken)
            taken.update(budget.key for budget in level)
        mine = ("association", job.account, job.uid)
        chain = list(self._held.get((*mine, partition), self._held.get((*mine, ""), [])))
        account = job.account
        while account:
            # A user's association has the Max limits that it inherits, or its own in their place.
            above = self._held.get(("association", account, "", ""), [])
            chain += [budget for budget in above if budget.kind.startswith("Grp")]
            account = self._parents.get(account, "")
        yield from (budget for budget in chain if budget.key not in taken)

    def take(self, job: Job, partition: str) -> bool:
        """Whether one more copy of the job may run. If so, it is counted."""
        asks = {**job.asks, JOBS: 1}
        budgets = list(self._of(job, partition))
        if any(asks.get(budget.of, 0) > max(0, budget.left) for budget in budgets):
            return False
        for budget in budgets:
            if budget.kind != "MaxTRESPJ":
                budget.left -= asks.get(budget.of, 0)
        return True
