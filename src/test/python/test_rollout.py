import unittest

import hopeless
import rollout
from findings import Failed, Note, Wait
from ledger import Ledger, Worker
from pods import Container, NodeSet, read_pod
from support import SET, by_name, record, worker


class RolloutTest(unittest.TestCase):
    def judged(self, pods, found, ran="new", causes=None, **node_set):
        ledger = Ledger(workers={f"cpu-{n}": Worker(SET, revision=ran) for n in (0, 1) if ran})
        view = rollout.View(by_name(*found), ledger, causes or {}, now=1000)
        findings = rollout.judge(NodeSet(SET, **{"replicas": 2, "revision": "new", **node_set}), pods, view)
        self.text = " ".join(finding.text for finding in findings)
        return [type(finding) for finding in findings]

    def test_a_sound_pool_has_nothing_to_say(self):
        self.assertEqual(self.judged([worker(0), worker(1)], [record(0), record(1)]), [])

    def test_it_waits_for_the_operator_to_see_a_change(self):
        self.assertEqual(self.judged([worker(0), worker(1)], [record(0), record(1)], observed=False), [Wait])

    def test_it_waits_for_an_idle_worker_of_the_old_revision(self):
        self.assertEqual(self.judged([worker(0), worker(1, revision="old")], [record(0), record(1)]), [Wait])

    def test_it_says_that_a_busy_one_waits_for_jobs(self):
        pods = [worker(0), worker(1, revision="old", cordoned=True)]
        self.assertEqual(self.judged(pods, [record(0), record(1, "MIXED DRAIN")]), [Note])
        self.assertEqual(self.text, "Waiting for jobs before they restart with the change: cpu-1.")

    def test_a_shrink_waits_only_for_idle_workers(self):
        pods = [worker(0), worker(1, cordoned=True)]
        self.assertIn(Wait, self.judged(pods, [record(0), record(1)], replicas=1))
        self.assertNotIn(Wait, self.judged(pods, [record(0), record(1, "ALLOCATED DRAIN")], replicas=1))
        self.assertIn("before they are removed: cpu-1", self.text)

    def test_a_dead_or_drained_node_is_named_and_blocks_nothing(self):
        pods = [worker(0, lost=True, ready=False), worker(1)]
        self.assertEqual(self.judged(pods, [record(0, "DOWN"), record(1, "DRAIN", reason="fan")]), [Note, Note])
        self.assertEqual(self.text, "cpu-1 is drained: fan cpu-0 is down: its Node node-0 does not answer.")

    def test_a_worker_without_a_node_is_demanded_only_if_it_never_joined(self):
        pods = [worker(0), worker(1, ready=False, host="", unschedulable="0/3 nodes")]
        self.assertEqual(self.judged(pods, [record(0), record(1, "DOWN")]), [Note])
        self.assertEqual(self.judged(pods, [record(0)], ran=""), [Wait])

    def test_a_worker_that_cannot_start_fails_it_unless_its_like_run(self):
        causes = {worker(1).name: "no image"}
        found = [record(0), record(1, "DOWN")]
        pods = [worker(0, revision="old"), worker(1, ready=False)]
        self.assertIn(Failed, self.judged(pods, found, ran="old", causes=causes))
        self.assertEqual(self.judged([worker(0), worker(1, ready=False)], found, causes=causes), [Note])


class HopelessTest(unittest.TestCase):
    def cause(self, container, stuck_for=0, log=()):
        return hopeless.cause(worker(ready=False, containers=(container,)), stuck_for, lambda *_: log)

    def test_a_pull_gets_a_minute(self):
        container = Container("slurmd", waiting="ImagePullBackOff", message="x:0 not found")
        self.assertEqual(self.cause(container, 59), "")
        self.assertIn("x:0 not found", self.cause(container, 60))

    def test_a_crash_loop_shows_its_last_lines(self):
        self.assertEqual(self.cause(Container("slurmd", waiting="CrashLoopBackOff", restarts=1)), "")
        looping = Container("slurmd", waiting="CrashLoopBackOff", restarts=3)
        self.assertIn("no licence", self.cause(looping, log=["no licence"]))

    def test_a_daemon_that_supervisord_gave_up_on_counts_and_sssd_does_not(self):
        running = Container("slurmd", running=True)
        self.assertEqual(self.cause(running, log=["gave up: sssd entered FATAL state"]), "")
        log = ["[12:00] fatal: no device", "gave up: slurmd entered FATAL state"]
        self.assertIn("fatal: no device", self.cause(running, log=log))

    def test_a_pod_whose_kubelet_is_silent_is_lost(self):
        def pod(containers_ready):
            conditions = [{"type": "Ready", "status": "False"}, {"type": "ContainersReady", "status": containers_ready}]
            metadata = {"name": "p", "uid": "u", "creationTimestamp": "2026-01-01T00:00:00Z"}
            spec = {"containers": [{"name": "slurmd"}]}
            return read_pod({"metadata": metadata, "spec": spec, "status": {"conditions": conditions}}, 0)

        self.assertEqual((pod("True").lost, pod("False").lost), (True, False))
