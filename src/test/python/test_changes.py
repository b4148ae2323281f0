import os
import unittest
from dataclasses import replace
from unittest import mock

import deadline
import moved
import moves
import repairs
import room
import scaling
import shrink
import upgrade
import waiting
from cloud import Cloud, Group
from commands import CommandError
from hosts import REPLACE, Host, earlier
from kube import Kube
from ledger import Ledger, Worker
from pods import NodeSet
from support import SET, StandInSlurm, by_name, record, refusal, worker
from wanted import Pool, Wanted

POOL = Pool("cpu", 4, 4, at_once=2)


def host(number, cordoned=False, group="cpu-1"):
    return Host(f"node-{number}", "cpu", group, f"i-{number}", cordoned)


def kube_with(pods, hosts):
    kube = mock.create_autospec(Kube, instance=True)
    kube.pods.return_value = pods
    kube.hosts.return_value = kube.earlier_hosts.return_value = hosts
    kube.host.side_effect = lambda name: next(found for found in hosts if found.name == name)
    return kube


def cloud_with(desired, *numbers):
    cloud = mock.create_autospec(Cloud, instance=True)
    cloud.group_of.return_value = Group("eks-cpu", desired, frozenset(f"i-{number}" for number in numbers))
    return cloud


def ended(cloud):
    return [call.args[0] for call in cloud.terminate.call_args_list]


class MoveTest(unittest.TestCase):
    def step(self, hosts, states, pods=None):
        records = by_name(*(record(number, state) for number, state in enumerate(states)))
        step = moves.next_step(POOL, hosts, pods or list(map(worker, range(len(states)))), records, 0)
        return [[found.name[-1] for found in part] for part in (step.cordon, step.restart, step.end)]

    def test_a_group_that_pulumi_is_still_making_is_not_an_earlier_one(self):
        hosts = [host(0, group="cpu-20260101"), host(1, group="cpu-20260202"), host(2, group="cpu-20260303")]
        self.assertEqual(earlier(hosts, {"cpu": "cpu-20260202"}), hosts[:1])

    def test_nothing_moves_to_a_block_before_it_starts(self):
        pool, records = replace(POOL, opens=100), by_name(record(0, "IDLE"))
        self.assertEqual(moves.next_step(pool, [host(0)], [worker(0)], records, 99), moves.Step())
        self.assertEqual(moves.next_step(pool, [host(0)], [worker(0)], records, 100).cordon, [host(0)])

    def test_empty_nodes_are_closed_first_and_then_idle_ones_a_few_at_a_time(self):
        states = ["ALLOCATED", "IDLE", "IDLE", "IDLE"]
        self.assertEqual(self.step(list(map(host, range(5))), states), [["4"], [], []])
        self.assertEqual(self.step([*map(host, range(4)), host(4, True)], states), [["1", "2"], [], ["4"]])

    def test_a_worker_restarts_only_once_it_is_drained_and_empty(self):
        hosts = [host(number, True) for number in range(4)]
        states = ["ALLOCATED DRAIN", "IDLE", "IDLE DRAIN", "IDLE COMPLETING DRAIN"]
        self.assertEqual(self.step(hosts, states), [[], ["2"], []])

    def test_busy_ones_are_drained_within_the_bound_and_hold_no_idle_one_back(self):
        self.assertEqual(self.step([host(0, True), host(1), host(2)], ["MIXED"] * 3), [["1"], [], []])
        self.assertEqual(self.step([host(0, True), host(1, True), host(2)], ["MIXED"] * 3), [[], [], []])
        self.assertEqual(self.step([host(0, True), host(1, True), host(2)], ["MIXED", "MIXED", "IDLE"])[0], ["2"])

    def test_it_stops_when_the_new_nodes_run_no_worker(self):
        pods = [worker(0), worker(1, ready=False), worker(2, ready=False)]
        self.assertEqual(self.step([host(0)], ["IDLE"], pods), [[], [], []])

    def test_the_earlier_group_is_kept_while_it_has_a_worker_or_could_get_one(self):
        self.assertTrue(moved.look(kube_with([worker(0, cordoned=True)], [host(0, True)])).patient)
        self.assertFalse(moved.look(kube_with([worker(1)], [host(0)])).patient)
        self.assertIsNone(moved.look(kube_with([worker(1)], [host(0, True)])))


class ShrinkTest(unittest.TestCase):
    def test_it_ends_only_nodes_that_have_no_worker_and_waits_for_the_rest(self):
        pods = [worker(0), worker(2, cordoned=True), worker(3, lost=True)]
        kube, cloud = kube_with(pods, list(map(host, range(4)))), cloud_with(4, 0, 1, 2, 3)
        pending = shrink.look(kube, cloud, {"cpu": 2}, {})
        self.assertEqual((ended(cloud), pending.text), (["i-1"], "jobs still run on cpu-2"))

    def test_it_ends_no_more_than_the_surplus_and_one_that_never_joined_first(self):
        kube, cloud = kube_with([worker(0)], list(map(host, range(3)))), cloud_with(4, 0, 1, 2, 9)
        self.assertIsNone(shrink.look(kube, cloud, {"cpu": 2}, {}))
        self.assertEqual(ended(cloud), ["i-9", "i-1"])

    def test_a_worker_that_arrives_before_the_cordon_keeps_its_node(self):
        kube, cloud = kube_with([], [host(0), host(1)]), cloud_with(2, 0, 1)
        kube.pods.side_effect = [[worker(0)], [worker(0), worker(1)], []]
        self.assertIsNotNone(shrink.look(kube, cloud, {"cpu": 1}, {}))
        self.assertEqual(ended(cloud), [])

    def test_a_shrink_that_is_taken_back_gets_its_instances_again(self):
        kube, cloud = kube_with([worker(0)], [host(0)]), cloud_with(1, 0)
        self.assertIsNone(shrink.look(kube, cloud, {"cpu": 3}, {"cpu": 2}))
        cloud.resize.assert_not_called()
        self.assertIsNone(shrink.look(kube, cloud, {"cpu": 2}, {"cpu": 2}))
        cloud.resize.assert_called_once_with(cloud.group_of.return_value, 2)

    def test_aws_is_not_asked_unless_a_pool_shrinks(self):
        cloud = cloud_with(3, 0, 1, 9)
        kube = kube_with([worker(0), worker(1)], [host(0), host(1)])
        self.assertIsNone(shrink.look(kube, cloud, {"cpu": 2}, {"cpu": 2}))
        self.assertEqual(cloud.mock_calls, [])
        self.assertIsNone(shrink.look(kube, cloud, {"cpu": 2}, {"cpu": 3}))
        self.assertEqual(ended(cloud), ["i-9"])


class DeadlineTest(unittest.TestCase):
    def test_only_a_change_of_the_stack_counts(self):
        def held(pod, moving=(), most=4):
            wanted = Wanted(pools={"cpu": Pool("cpu", 0, most)})
            return bool(deadline.held_up(wanted, [pod, worker(1)], {SET: NodeSet(SET, 1, "new")}, moving))

        drained = worker(cordoned=True)
        self.assertEqual([held(drained), held(worker(revision="old"))], [False, False])
        self.assertTrue(
            held(worker(cordoned=True, revision="old")) and held(drained, ["node-0"]) and held(drained, most=1)
        )

    def test_no_job_ends_without_one_or_before_it(self):
        slurm, ledger = StandInSlurm({"squeue": "7\n8\n", "requeue 8": refusal("not a batch job")}), Ledger()
        for limit, now in ((None, 0), (None, 9999), (60, 10000), (60, 10059)):
            deadline.enforce(slurm, Wanted(deadline=limit), ledger, ["cpu-0"], by_name(record(0, "MIXED")), now)
        self.assertEqual(slurm.changes, [])
        deadline.enforce(slurm, Wanted(deadline=60), ledger, ["cpu-0"], by_name(record(0, "MIXED")), 10060)
        self.assertEqual(slurm.changes, ["scontrol requeue 7", "scontrol requeue 8", "scancel 8"])


class RepairTest(unittest.TestCase):
    def test_only_empty_machines_that_failed_a_check_go_and_only_so_many_a_day(self):
        failed = "Health check efa: down"
        states = [("MIXED DRAIN", failed), ("DRAIN", "a person's"), *[("DRAIN", failed)] * 3]
        records = by_name(*(record(n, state, reason=why) for n, (state, why) in enumerate(states)))
        pods = list(map(worker, range(5)))
        ledger = Ledger(workers={pod.worker: Worker(SET, pod.host) for pod in pods})
        kube, cloud, wanted = kube_with(pods, list(map(host, range(5)))), cloud_with(5), Wanted(replacements=2)
        slurm = mock.Mock(records=lambda: records | by_name(record(5, "MIXED")))
        mended = by_name(record(5, "DRAIN", reason=failed))
        ledger.workers["cpu-5"] = Worker(SET, "node-5")
        repairs.replace_broken(kube_with([], [host(5)]), slurm, cloud, wanted, ledger, [worker(5)], mended, 0)
        notes = repairs.replace_broken(kube, slurm, cloud, wanted, ledger, pods, records, 0)
        self.assertEqual((ended(cloud), [note.split()[0] for note in notes]), (["i-2", "i-3"], ["cpu-4"]))
        kube.cordon.assert_called_with(host(3), {REPLACE: failed})
        for now, count in ((86399, 2), (86400, 3)):
            repairs.replace_broken(kube, slurm, cloud, wanted, Ledger.parse(ledger.text()), pods[4:], records, now)
            self.assertEqual(len(ended(cloud)), count)


class UpgradeTest(unittest.TestCase):
    def test_a_downgrade_and_too_long_a_step_are_refused(self):
        def refused(controller, workers, new):
            running = {"slurmctld": {f"r/slurmctld:{controller}-ubuntu24.04"}, "slurmd": {f"r/d:{workers}"}}
            return upgrade.refusal(running, {"slurmctld": f"r:5000/slurmctld:{new}-ubuntu26.04"})

        self.assertIn("cannot read", refused("26.05.1", "26.05.1", "25.11.4"))
        self.assertIn("slurmctld runs Slurm 24.05", refused("24.05.1", "24.05.1", "26.05.3"))
        self.assertIn("slurmd runs Slurm 24.05", refused("25.11.1", "24.05.1", "26.05.3"))
        self.assertEqual([refused("24.11.1", "mine", "26.05.3"), refused("26.05.3", "26.05.3", "26.05.1")], ["", ""])


class WaitingTest(unittest.TestCase):
    def wait(self, answers):
        clock = mock.Mock(monotonic=lambda: look.call_count * 50)
        look = mock.Mock(side_effect=answers)
        with (
            mock.patch.multiple(waiting, time=clock, fail=mock.Mock(side_effect=SystemExit)),
            mock.patch.dict(os.environ, WAIT_SECONDS="3600"),
        ):
            waiting.until_done(look, "")

    def test_a_passing_error_does_not_end_a_long_wait_and_a_lasting_one_does(self):
        jobs = [waiting.Pending("jobs", patient=True)] * 40
        self.wait([*jobs, CommandError("throttled"), None])
        self.assertRaises(SystemExit, self.wait, [*jobs, *map(CommandError, "abc"), None])
        self.assertRaises(SystemExit, self.wait, [*[waiting.Pending("stuck")] * 40, None])


class BlockTest(unittest.TestCase):
    def changes(self, most, pods, now, existing=""):
        slurm = StandInSlurm({"reservations": existing, "squeue": "7 UNLIMITED\n8 5:00\n"})
        wanted = Wanted(pools={"cpu": Pool("cpu", most, most, partitions=("cpu",), closes=1000)})
        room.reserve_ends(slurm, wanted, Ledger(reserved={"earlier": ""}), pods, {}, now)
        return [" ".join(line.split()[1:3]) for line in slurm.changes]

    def test_the_reservation_lasts_as_long_as_the_pool_has_a_node(self):
        name = "ReservationName=slurmstack-end-of-cpu"
        self.assertEqual(self.changes(2, [], 0), ["create " + name, "update JobId=7"])
        self.assertEqual(self.changes(2, [worker()], 1001, name), ["update JobId=7"])
        self.assertEqual(self.changes(2, [worker(host="")], 1001, name), ["delete " + name])

    def test_a_pool_of_size_0_has_nothing_to_reserve(self):
        self.assertEqual(self.changes(0, [], 0), [])


class PinTest(unittest.TestCase):
    def test_a_scaler_is_paused_for_a_fixed_size_and_resumes_if_that_is_taken_back(self):
        kube, ledger = kube_with([], []), Ledger()
        for least, most in ((2, 2), (0, 4), (2, 2), (2, 2), (0, 4), (0, 5)):
            scaling.pin_fixed(kube, Wanted(pools={"cpu": Pool("cpu", least, most)}), ledger)
        self.assertEqual([call.args for call in kube.pin_scaler.call_args_list], [(SET, 2), (SET, None)])
