"""The gate: ends `pulumi up` once jobs run, or with the reason why they do not."""

import os
import shlex
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import hopeless
import rollout
from commands import CommandError, Result
from findings import Failed, Finding, Note, Passed, Wait
from kube import KEEPER, NUDGE, Kube
from ledger import Ledger
from pods import AWAKE_UNTIL, NODE_SET_PREFIX, NodeSet, Pod
from slurm import Slurm
from trial import Trial
from wanted import Wanted

LIMIT_SECONDS = 55 * 60
SETTLE_SECONDS = 4 * 60
EARLIER_SECONDS = 45
"""A pod that is older than the gate by this much may have failed under an earlier `up`."""
REPORT = "slurmstack.dev/report"
SSH_ADDRESS = "slurmstack.dev/ssh-address"
MESSAGE_BYTES = 4000
"""Kubernetes keeps 4096 bytes of a termination message."""
LOGS_READ = 8
AWAKE_SECONDS = 60
AUTOSCALER = "deployment/slurmstack-autoscaler in slurmstack-system"
SERVICES = ("slurmctld", "slurmdbd", "slurmrestd", "login", KEEPER)


class Gate:
    def __init__(self, kube: Kube, wanted: Wanted) -> None:
        self._kube = kube
        self._wanted = wanted
        self._began = time.time()
        self._since: dict[str, float] = {}
        self._stuck: dict[str, float] = {}
        self._causes: dict[str, str] = {}
        self._nudged = 0.0
        self._retried: set[str] = set()
        self._excusable: dict[str, float] = {}
        self._woken: set[str] = set()
        self.ssh_address = ""

    def run(self) -> list[Finding]:
        said: list[str] = []
        while True:
            try:
                findings = self._look()
            except CommandError as error:
                findings = [Wait("error", SETTLE_SECONDS, f"the cluster cannot be asked: {error}")]
            findings = self._give_up_on_overdue(findings)
            waits = [found.text for found in findings if isinstance(found, Wait)]
            if not waits or any(isinstance(found, Failed) for found in findings):
                return findings
            if waits != said:
                print("Waiting: " + "; ".join(waits[:8]), flush=True)
                said = waits
            time.sleep(2)

    def _give_up_on_overdue(self, findings: Sequence[Finding]) -> list[Finding]:
        now = time.time()
        self._since = {found.key: self._since.get(found.key, now) for found in findings if isinstance(found, Wait)}

        def judged(found: Finding) -> Finding:
            if not isinstance(found, Wait):
                return found
            waited = now - self._since[found.key]
            if waited < found.seconds and now - self._began < LIMIT_SECONDS:
                return found
            warning = self._kube.last_warning(found.events_of) if found.events_of else ""
            event = hopeless.quoted([f"Its last warning: {warning}"] if warning else [])
            # A short wait only rules out a passing state, and is not worth a word.
            lead = f"After {waited / 60:.0f} min, " if waited > 90 else ""
            return Failed(lead + found.text + event)

        return list(map(judged, findings))

    def _look(self) -> list[Finding]:
        pods, ledger = self._kube.pods(), self._kube.ledger()
        self._diagnose(pods)
        if findings := self._services(pods) or self._keeper(pods, ledger):
            return findings
        keeper = next(pod for pod in pods if pod.app == KEEPER and pod.ready and not pod.leaving)
        slurm = Slurm(lambda command: self._kube.execute(keeper, command))
        findings = [*self._workers(slurm, pods, ledger), *self._users(pods), *map(Note, ledger.notes)]
        findings = [self._excused(found) for found in findings]
        if all(isinstance(found, Note) for found in findings):
            findings += self._jobs(slurm, pods)
        if "login" in self._wanted.services:
            self.ssh_address = self._kube.login_address()
            if not self.ssh_address:
                findings.append(Note("SSH cannot be reached from outside, because its load balancer has no address."))
        return findings

    def _excused(self, found: Finding) -> Finding:
        if isinstance(found, Wait) and found.excusable:
            since = self._excusable.setdefault(found.key, time.time())
            return Note(found.text) if time.time() - since > found.seconds else replace(found, seconds=LIMIT_SECONDS)
        return found

    def _diagnose(self, pods: Sequence[Pod]) -> None:
        now = time.time()
        self._stuck = {pod.uid: self._stuck.get(pod.uid, now) for pod in pods if hopeless.is_stuck(pod)}
        self._causes = {}
        suspects = sorted((pod for pod in pods if not pod.ready), key=lambda pod: (bool(pod.node_set), pod.created))
        for index, pod in enumerate(suspects):
            log = self._kube.log if index < LOGS_READ else lambda *_: ()
            cause = hopeless.cause(pod, now - self._stuck.get(pod.uid, now), log)
            earlier = pod.created < self._began - EARLIER_SECONDS and pod.name not in self._retried
            if earlier and (cause or hopeless.is_stuck(pod)) and not pod.daemon.ready:
                # Its cause may be mended by now, and its back-off would hide that for minutes.
                self._retried.add(pod.name)
                self._kube.delete(pod)
            elif cause:
                self._causes[pod.name] = cause

    def _services(self, pods: Sequence[Pod]) -> list[Finding]:
        findings: list[Finding] = []
        for app in SERVICES:
            own = [pod for pod in pods if pod.app == app and not pod.node_set and not pod.lost]
            for pod in own:
                if pod.name in self._causes:
                    # One of an earlier revision is replaced within moments.
                    findings.append(Wait(pod.uid + "/cause", 10, f"{pod.name} cannot start: {self._causes[pod.name]}"))
                elif pod.unschedulable:
                    findings.append(Wait(pod.uid, rollout.NODE_SECONDS, f"{pod.name} has no Node: {pod.unschedulable}"))
                elif not pod.ready and not pod.leaving:
                    findings.append(Wait(pod.uid, rollout.START_SECONDS, f"{pod.name} is starting", pod.name))
            if app in self._wanted.services and all(pod.leaving for pod in own):
                findings.append(
                    Wait(app, rollout.OPERATOR_SECONDS, f"no {app} pod exists, or its Node does not answer")
                )
        return findings or self._rolling_services()

    def _rolling_services(self) -> list[Finding]:
        return [
            Wait(name, rollout.OPERATOR_SECONDS, f"{name} is being updated", name) for name in self._kube.updating()
        ]

    def _keeper(self, pods: Sequence[Pod], ledger: Ledger) -> list[Finding]:
        if ledger.settled == self._wanted.digest:
            return []
        if ledger.waits_for and not ledger.trouble:
            return [Wait("jobs", LIMIT_SECONDS, ledger.waits_for)]
        waited = time.time() - self._since.get("keeper", time.time())
        errors = [
            line
            for pod in pods
            if pod.app == "slurmctld" and waited > 45
            for line in hopeless.errors_of(pod, lambda found, name: self._kube.log(found, name, "--since=30s"))
        ]
        fatal = any("fatal:" in line for line in errors)
        text = (ledger.trouble or "the keeper has not applied the stack") + hopeless.quoted(errors)
        return [Wait("keeper", 0 if fatal else SETTLE_SECONDS, text)]

    def _workers(self, slurm: Slurm, pods: Sequence[Pod], ledger: Ledger) -> list[Finding]:
        node_sets = self._kube.node_sets()
        view = rollout.View(slurm.records(), ledger, self._causes, time.time())
        findings: list[Finding] = []
        nudging = time.time() - self._nudged > 10
        for name in self._wanted.node_sets:
            if name not in node_sets:
                findings.append(Failed(f"The NodeSet {name} is missing. Run `pulumi up --refresh`."))
                continue
            found = self._pool(node_sets[name], [pod for pod in pods if pod.node_set == name], view)
            findings += found
            if nudging and any(isinstance(one, Wait) for one in found):
                # After failures the operator backs off for minutes, until a NodeSet changes.
                self._nudged = time.time()
                self._kube.annotate("nodesets.slinky.slurm.net", name, NUDGE, f"{self._nudged:.0f}")
        return findings

    def _pool(self, node_set: NodeSet, pods: Sequence[Pod], view: rollout.View) -> list[Finding]:
        pool = self._wanted.pools[node_set.name.removeprefix(NODE_SET_PREFIX)]
        if not pool.has_capacity(view.now - rollout.NODE_SECONDS) or not pool.has_capacity(view.now):
            when = "has just begun or lies ahead" if not pool.closes or view.now < pool.closes else "has ended"
            return [Note(f"{pool.name}: its workers were not waited for, because its Capacity Block {when}.")]
        if not pool.scales:
            return rollout.judge(node_set, pods, view)
        if trouble := self._kube.scaler_trouble(node_set.name):
            return [Wait(f"{pool.name}/scaler", SETTLE_SECONDS, f"{pool.name} cannot scale: {trouble}", node_set.name)]
        # A worker's pod that has never run is tried once, at the cost of one node.
        untried = view.ledger.proven.get(node_set.name) != node_set.revision
        if untried and self._wanted.partitions[pool.name].has_job:
            self._woken.add(pool.name)
        if pool.name in self._woken and node_set.awake_until < view.now + AWAKE_SECONDS / 2:
            self._kube.annotate("nodesets.slinky.slurm.net", node_set.name, AWAKE_UNTIL, str(view.now + AWAKE_SECONDS))
        unplaced = [pod for pod in pods if pod.unschedulable] if pool.name in self._woken else []
        # AWS may lack capacity, which is excused. An autoscaler that does not even ask is not.
        if self._wanted.node_autoscaler and unplaced and len(unplaced) == len(pods):
            asked = any(self._kube.has_event(pod.name, "TriggeredScaleUp") for pod in unplaced[:LOGS_READ])
            if not asked:
                text = f"Cluster Autoscaler has asked for no node for {pool.name}. Read the log of {AUTOSCALER}"
                return [Wait(f"{pool.name}/asked", rollout.NODE_SECONDS, text)]
        return rollout.judge_scaling(node_set, pods, view, pool.least, pool.name in self._woken)

    def _users(self, pods: Sequence[Pod]) -> list[Finding]:
        if not self._wanted.users:
            return []
        logins = [pod for pod in pods if pod.app == "login" and pod.ready and not pod.leaving]
        asked = ["cat", "/etc/slurmstack-users/digest"]
        behind = [pod for pod in logins if self._kube.execute(pod, asked).out.strip() != self._wanted.users_digest]
        self._kube.nudge(behind)
        findings: list[Finding] = []
        for pod in behind:
            clashes = [line for line in self._kube.log(pod, pod.main, "--since=20s") if "The image's /etc/" in line]
            text = f"{pod.name} lacks the stack's users" + hopeless.quoted(clashes[-1:])
            findings.append(Wait(pod.uid + "/users", 30 if clashes else SETTLE_SECONDS, text))
        return findings

    def _jobs(self, slurm: Slurm, pods: Sequence[Pod]) -> list[Finding]:
        shells = [
            pod for app in ("login", "slurmd") for pod in pods if pod.app == app and pod.ready and not pod.leaving
        ]
        if not shells:
            return [Note("No job was tried, because there is no login pod and no worker to submit it from.")]

        def as_user(user: str, command: Sequence[str]) -> Result:
            return self._kube.execute(shells[0], ["runuser", "--login", user, "--command", shlex.join(command)])

        records, partitions = slurm.records(), slurm.partitions()

        def tried(name: str) -> Finding:
            if name not in partitions:
                return Note(f"{name}: no job was tried, because Slurm has no such partition.")
            nodes = [record for record in records.values() if name in record.partitions]
            return Trial(slurm, as_user, self._wanted, name, partitions[name], nodes).run()

        names = [name for name, partition in self._wanted.partitions.items() if partition.has_job]
        with ThreadPoolExecutor(2) as pool:
            findings = list(pool.map(tried, names))
        # A daemon that is restarting, or an association on its way to the controller, fails one try.
        findings = [
            Wait(f"job/{name}", 5, found.text) if isinstance(found, Failed) else found
            for name, found in zip(names, findings, strict=True)
        ]
        hosts = [record for record in records.values() if "DYNAMIC_NORM" not in record.state and not record.usable]
        if hosts:
            named = ", ".join(f"{host.name} ({host.reason or 'has not joined'})" for host in hosts[:16])
            findings.append(Note(f"Out of service: {named}" + (" and more." if len(hosts) > 16 else ".")))
        return findings


def report(findings: Sequence[Finding]) -> str:
    """The most urgent first, so that a cut loses the least."""
    lines = [
        f"{label}: {found.text}"
        for kind, label in ((Failed, "failed"), (Note, "warning"), (Passed, "passed"))
        for found in findings
        if isinstance(found, kind)
    ]
    return "\n".join(lines)


def main() -> None:
    kube = Kube(os.environ["NAMESPACE"])
    gate = Gate(kube, kube.wanted())
    findings = gate.run()
    text = report(findings)
    print(text, flush=True)
    shown = text.encode()[:MESSAGE_BYTES].decode(errors="ignore")
    if any(isinstance(found, Failed) for found in findings):
        Path("/dev/termination-log").write_text("Jobs would not run as the stack says.\n" + shown + "\n")
        sys.exit(1)
    kube.annotate("jobs.batch", os.environ["JOB"], SSH_ADDRESS, gate.ssh_address)
    when = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime())
    kube.annotate("jobs.batch", os.environ["JOB"], REPORT, f"Checked at {when}.\n{shown}")


if __name__ == "__main__":
    main()
