import json
import unittest
import urllib.error
import urllib.request
from dataclasses import replace
from unittest import mock

import demand
import jobs
import scaling
from jobs import Job
from limits import Limits
from support import StandInSlurm, by_name, record, worker
from wanted import Pool

CPU = Pool("cpu", 0, 50, cpus=16, threads=2, memory=32000, partitions=("cpu", "all"))
GPU = Pool("gpu", 0, 16, cpus=48, threads=2, memory=380000, gres="gpu", devices=4, partitions=("gpu", "all"))
ROW = dict.fromkeys(jobs.FIELDS, "N/A") | {
    "ArrayJobID": "1",
    "State": "PENDING",
    "Partition": "cpu",
    "NumNodes": "1",
    "NumTasks": "1",
    "tres-alloc": "cpu=1,mem=2000M,node=1,billing=1",
    "Exclusive": "NO",
    "SubmitTime": "0",
    "Reason": "ReqNodeNotAvail, May be reserved for other job",
}


def queue(*rows):
    listed = "".join("".join((ROW | row)[name] + "|" for name in jobs.FIELDS) + "\n" for row in rows)
    return jobs.waiting(StandInSlurm({"squeue": listed}), 100)


def needs(*rows, pods=(), records=(), limits=None):
    found = demand.workers([GPU, CPU], pods, by_name(*records), queue(*rows), limits or Limits())
    return found["cpu"], found["gpu"]


class DemandTest(unittest.TestCase):
    def test_one_wide_job_and_many_whole_ones_get_all_their_nodes(self):
        self.assertEqual(needs({"NumNodes": "7", "tres-alloc": "cpu=7"}), (7, 0))
        self.assertEqual(needs(*[{"Exclusive": "NODE"}] * 7), (7, 0))
        self.assertEqual(needs({"ArrayTaskID": "1-9:2,20-21", "tres-alloc": "cpu=16"}), (7, 0))

    def test_small_jobs_share_nodes_by_cores_memory_and_devices(self):
        self.assertEqual(needs({"ArrayTaskID": "1-17"}), (3, 0))
        self.assertEqual(needs({"ArrayTaskID": "1-3", "tres-alloc": "cpu=1,mem=15.50G"}), (2, 0))
        self.assertEqual(needs({"Partition": "gpu", "ArrayTaskID": "1-9", "tres-per-node": "gres/gpu:l40s:1"}), (0, 3))

    def test_a_job_that_could_not_start_gets_none(self):
        for reason in ("JobHeldUser", "Dependency", "BeginTime", "QOSMaxGRESPerUser", "PartitionDown", "Licenses"):
            self.assertEqual(needs({"Reason": reason}), (0, 0), reason)
        self.assertEqual(needs({"Reason": "ReqNodeNotAvail, Reserved for maintenance"}), (0, 0))
        self.assertEqual(needs({"ReqNodes": "cpu-3"}, {"NumNodes": "51"}), (0, 0))
        self.assertEqual(needs({"Reason": "None", "SubmitTime": "99"}), (0, 0))
        self.assertEqual(needs({"Reason": "None"}), (1, 0))

    def test_a_job_that_meets_the_end_of_a_block_still_gets_its_node(self):
        waiting = queue({"Reason": "ReqNodeNotAvail, Reserved for maintenance"})
        self.assertEqual(demand.workers([replace(CPU, closes=1)], [], {}, waiting, Limits()), {"cpu": 1})

    def test_a_job_that_must_wait_for_busy_workers_starts_no_node_meanwhile(self):
        busy = {"pods": list(map(worker, range(10))), "records": [record(n, "ALLOCATED") for n in range(10)]}
        self.assertEqual(needs({"NumNodes": "41"}, {}, **busy), (10, 0))
        self.assertEqual(needs({"NumNodes": "40"}, **busy), (50, 0))

    def test_an_array_keeps_to_its_throttle(self):
        array = {"ArrayTaskID": "3-999999%4", "Exclusive": "NODE"}
        busy = {"pods": [worker()], "records": [record(0, "ALLOCATED")]}
        self.assertEqual(needs(array, {"State": "RUNNING"}, **busy), (4, 0))

    def test_a_partition_of_two_pools_takes_the_cheaper_that_fits_and_then_the_other(self):
        self.assertEqual(needs({"Partition": "all"}), (1, 0))
        self.assertEqual(needs({"Partition": "all", "Feature": "gpu|x"}), (0, 1))
        self.assertEqual(needs({"Partition": "cpu,gpu", "tres-per-job": "gres/gpu:2"}), (0, 1))
        self.assertEqual(needs({"Partition": "all", "ArrayTaskID": "1-999999", "Exclusive": "NODE"}), (50, 16))

    def test_a_few_more_take_the_place_of_broken_workers_only_for_a_job(self):
        broken = {"pods": list(map(worker, range(9))), "records": [record(n, "DRAIN", reason="x") for n in range(9)]}
        self.assertEqual(needs(**broken), (0, 0))
        self.assertEqual(needs({}, **broken), (6, 0))

    def test_a_rise_gets_past_the_tolerance(self):
        self.assertEqual([demand.past_tolerance(n + 1, n, 0.1) for n in (5, 9, 10, 20)], [6, 10, 12, 23])
        self.assertEqual(demand.past_tolerance(21, 20, 0), 21)


class LimitsTest(unittest.TestCase):
    JOB = Job(("gpu",), asks={"cpu": 4, "gres/gpu": 4}, uid="7", account="team", qos="normal")

    @staticmethod
    def limits(parent="N", user="", per_user="N", own="N"):
        return Limits(
            f"ClusterName=c Account=lab UserName= Partition= ParentAccount=root(1) "
            f"GrpTRES=cpu=N(0),gres/gpu={parent}(4) "
            "MaxJobs=1(0) MaxTRESPJ=\n"
            "ClusterName=c Account=team UserName= Partition= ParentAccount=lab(2) GrpJobs=N(1) MaxJobs= \n"
            f"ClusterName=c Account=team UserName=ann(7) Partition= ParentAccount= GrpJobs=N(1) MaxJobs={user} \n"
            f"QOS=normal(1) GrpJobs={own}(0) MaxTRESPJ= Account Limits team={{MaxJobsPA=N(1) }} "
            f"User Limits nobody(7)={{MaxJobsPU={per_user}(1) MaxTRESPU=cpu=N(4) }}\n"
        )

    def allowed(self, limits, job=JOB):
        return sum(limits.take(job, "gpu") for _ in range(9))

    def test_each_kind_counts_what_runs_and_what_is_planned(self):
        self.assertEqual(self.allowed(self.limits()), 9)
        self.assertEqual(self.allowed(self.limits(parent=12)), 2)
        self.assertEqual(self.allowed(self.limits(user="4(1)")), 3)
        self.assertEqual(self.allowed(self.limits(per_user=2)), 1)
        self.assertEqual(self.allowed(self.limits(own=5)), 5)

    def test_a_qos_takes_the_place_of_the_association(self):
        self.assertEqual(self.allowed(self.limits(user="1(1)", per_user=5)), 4)

    def test_a_spent_limit_holds_back_no_job_that_does_not_ask_for_it(self):
        self.assertEqual(self.allowed(self.limits(parent=2), replace(self.JOB, asks={"cpu": 1})), 9)


class SignalTest(unittest.TestCase):
    def test_it_fails_rather_than_give_an_old_number(self):
        signal = scaling.Signal()
        server = signal.serve(("127.0.0.1", 0))
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)

        def ask():
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return json.load(direct.open(f"http://127.0.0.1:{server.server_port}/cpu"))

        self.assertRaises(urllib.error.HTTPError, ask)
        signal.offer({"cpu": 3})
        self.assertEqual(ask(), {"workers": 3})
        with mock.patch.object(scaling, "FRESH_SECONDS", -1):
            self.assertRaises(urllib.error.HTTPError, ask)
